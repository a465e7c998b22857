// Each time is a single run, since one takes long.
import { claudeCode, codex, copilot, gemini, kilo, opencode, qwen } from '../../src/public/adapters.ts';
import { setUp } from '../../test/support/guardrails.js';
import { withCli } from '../../test/support/optional-agents.js';
import { createWorld, HARN } from '../../test/support/world.js';
import { againstBareTurn, bareTurnMs } from '../lib/bare-turn.js';
import { seconds, timed } from '../lib/measure.js';
import { addFiles, hasOverlay, usualSetup, writeUsualSetup } from '../lib/projects.js';

const timeAudit = (world, id, folders = []) =>
  timed(() =>
    world.run(process.execPath, [HARN, 'audit', ...folders, '--adapter', id, '--fail-on', 'never', '--json']),
  );

async function oneAgent(adapter) {
  const { id, displayName } = adapter.profile;
  const bare = await bareTurnMs(adapter);
  const world = createWorld({ vendors: true });
  setUp(world, id, usualSetup(world));
  world.write('.gitignore', 'node_modules\n');
  const small = await timeAudit(world, id);
  addFiles(world, 0, 100_000);
  const large = await timeAudit(world, id);
  return [
    againstBareTurn(`harn audit, ${displayName}`, small, bare, 60),
    // Without an overlay, the files have to be copied.
    againstBareTurn('the same beside 100,000 files', large, bare, (await hasOverlay(world)) ? 60 : undefined),
  ];
}

export async function optionalAgent(adapter) {
  const { id, displayName } = adapter.profile;
  const bare = await bareTurnMs(adapter, { ...withCli(adapter), trusted: true });
  const world = createWorld(withCli(adapter));
  writeUsualSetup(world, adapter);
  return againstBareTurn(`harn audit, ${displayName}`, await timeAudit(world, id), bare, 60);
}

async function tenProjects({ profile: { id } }) {
  const world = createWorld({ vendors: true, git: false });
  const folders = Array.from({ length: 10 }, (_, at) => `project-${at}`);
  for (const folder of folders) {
    world.git('init', '--quiet', folder);
    setUp(world, id, usualSetup(world, folder), folder);
  }
  const [one, ten] = [await timeAudit(world, id, folders.slice(0, 1)), await timeAudit(world, id, folders)];
  const baseline = `${seconds(ten)} against ${seconds(one)} for one`;
  return { name: 'harn audit, ten projects', value: ten / one, unit: '×', limit: 11, baseline };
}

export default async function measure() {
  const figures = [...(await oneAgent(claudeCode)), ...(await oneAgent(codex))];
  for (const adapter of [gemini, opencode, kilo, copilot, qwen]) figures.push(await optionalAgent(adapter));
  return [...figures, await tenProjects(codex)];
}
