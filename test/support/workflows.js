import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/project.js';
import { createRegistry } from '../../src/catalog/registry/registry.ts';
import { runWorkflow } from '../../src/public/index.ts';
import { assertSchema } from './schemas.js';
import { adapters } from './workflow-plugin/hook.js';
import { createWorld, defer, HARN, isAlive, parseReport, until } from './world.js';

const PLUGIN = join(root, 'test', 'support', 'workflow-plugin');

/** For `meta`: one criterion, `ok`. */
export const ONE_CRITERION = { name: 'test', acceptance: [{ id: 'ok', statement: 'It works.' }] };

const jsonLines = (path) =>
  existsSync(path)
    ? readFileSync(path, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
    : [];

/** A world whose default adapter is `fake`. See workflow-plugin/vendor.cjs for what its prompts can ask. */
export function createWorkflowWorld(options) {
  const world = createWorld(options);
  // Outside a repository, the search for a root would go on above the world.
  if (options?.git === false) world.env.HARN_ROOT = world.home;
  const link = { name: 'workflow-test-plugin', type: 'link', root: PLUGIN };
  world.write(
    join(world.home, '.local/share/harn/package.json'),
    JSON.stringify({ oclif: { schema: 1, plugins: [link] } }),
  );
  world.write(join(world.home, '.config/harn/config.jsonc'), '{ "defaultAdapter": "fake" }');
  world.program('fake-vendor', readFileSync(join(PLUGIN, 'vendor.cjs'), 'utf8'));
  const scriptPath = join(world.folder, 'flow.mjs');
  const runArgs = (flags) => ['workflow', 'run', scriptPath, '--json', ...flags];

  const flows = {
    ...world,
    scriptPath,
    /** Writes the script. A function is written as its source, so it can use nothing from around it. */
    script(main, meta) {
      const declared = meta ? `export const meta = ${JSON.stringify(meta)};\n` : '';
      world.write(scriptPath, typeof main === 'string' ? main : `${declared}export default ${main};\n`);
    },
    /** Runs the script through the CLI. */
    flow: (...flags) => world.harn(runArgs(flags)),
    /** Starts it. The child's `report()` waits for its end. */
    startFlow(...flags) {
      const child = world.start(process.execPath, [HARN, ...runArgs(flags)]);
      child.report = () => child.done.then((result) => ({ ...result, json: parseReport(result) }));
      return child;
    },
    /** Runs a function as a workflow, through the library. */
    play: (main, { meta, ...rest } = {}) =>
      runWorkflow({
        ...{ script: { meta, default: main }, registry: createRegistry(adapters), adapter: 'fake' },
        ...{ cwd: world.cwd, env: world.env, ...rest },
      }),
    /** Every launch of the vendor so far. */
    calls: () => jsonLines(join(world.home, 'calls.jsonl')),
    prompts: () => flows.calls().map(({ firstLine }) => firstLine),
    launched: (count) => until(() => flows.calls().length >= count),
    release: (name) => world.write(join(world.home, name), ''),
    holdAgain: (name) => rmSync(join(world.home, name)),
    /** The id of the only run. */
    runId: () => readdirSync(flows.runFile('', ''))[0],
    runFile: (name, runId = flows.runId()) =>
      join(options?.git === false ? world.home : world.cwd, '.harnery/workflows', runId, name),
    entries: (type) =>
      jsonLines(flows.runFile('journal.jsonl')).filter((entry) => !type || entry.type === type),
    /** Waits until the journal has this many entries of a type. */
    journaled: (type, count = 1) =>
      until(() => existsSync(flows.runFile('', '')) && flows.runId() && flows.entries(type).length >= count),
    proof: (runId) =>
      assertSchema('files/workflow-proof', JSON.parse(world.read(flows.runFile('proof.json', runId)))),
    verify: (...flags) => world.harn(['workflow', 'verify', flows.runId(), '--json', ...flags]),
  };
  // Held vendors outlive a test that fails after killing their harn.
  defer(() => {
    const held = flows.calls().filter(({ firstLine }) => /hold=|daemon/.test(firstLine));
    for (const pid of held.flatMap(({ pid, daemon }) => [pid, daemon ?? pid])) {
      if (isAlive(pid)) process.kill(pid, 'SIGKILL');
    }
  });
  return flows;
}

export async function kill9(child) {
  child.kill('SIGKILL');
  await child.done;
}
