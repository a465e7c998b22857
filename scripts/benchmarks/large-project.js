// A bare `harn test`, which derives its tests from the setup, in a project with very many files.
import { projectWith } from '../../test/support/guardrails.js';
import { HARN } from '../../test/support/world.js';
import { peakMb, race, succeed } from '../lib/measure.js';
import { addFiles, hasOverlay } from '../lib/projects.js';

const TEST = [HARN, 'test', '--json'];

function project() {
  const world = projectWith('claude-code', { allow: ['touch allowed'], deny: ['touch denied'] });
  world.write('.gitignore', 'node_modules\n');
  return world;
}

export default async function measure() {
  const [small, large] = [project(), project()];
  const test = (world) => () => succeed(world.run(process.execPath, TEST));
  addFiles(large, 0, 100_000);
  const isOverlaid = await hasOverlay(small);
  const ms = await race({ small: test(small), large: test(large) }, isOverlaid ? 3 : 1);
  addFiles(large, 100_000, 300_000);
  const peak = async (way, env) => ({
    name: `peak beside 300,000 files, ${way}`,
    value: await peakMb(large, TEST, { env }),
    unit: 'MB',
    limit: 200,
  });
  return [
    {
      name: 'harn test, beside 100,000 files',
      value: ms.large / ms.small,
      unit: '×',
      limit: isOverlaid ? 2 : undefined,
      baseline: `${ms.large.toFixed(0)} ms against ${ms.small.toFixed(0)} ms without them${isOverlaid ? '' : '; no limit, since this host mounts no overlay'}`,
    },
    await peak("this host's way"),
    await peak('HARN_LAB=copy', { HARN_LAB: 'copy' }),
  ];
}
