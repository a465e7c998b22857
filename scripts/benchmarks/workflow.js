import { createWorkflowWorld } from '../../test/support/workflows.js';
import { HARN } from '../../test/support/world.js';
import { peakMb, race, succeed } from '../lib/measure.js';

// Reads its prompt and answers at once, so that all else is harn's own time.
const VENDOR = `#!/bin/sh
cat > /dev/null
echo '{"events":[{"type":"session","sessionId":"s"},{"type":"usage","costUsd":0.01,"usage":{"inputTokens":9,"outputTokens":1}}]}'
echo '{"outcome":{"text":"Done."}}'
`;

export default async function measure() {
  const world = createWorkflowWorld();
  world.program('fake-vendor', VENDOR);
  world.script(async ({ agent, parallel, args }) => {
    const answers = await parallel(
      Array.from({ length: Number(args.count) }, (_, n) => () => agent(`Task ${n}`)),
    );
    if (answers.some((answer) => answer !== 'Done.')) throw new Error('An agent did not answer.');
  });
  const harn = (count) => [
    HARN,
    'workflow',
    'run',
    world.scriptPath,
    '--json',
    '--max-agents',
    '10000',
    '--arg',
    `count=${count}`,
  ];
  const agents = (count) => () => succeed(world.run(process.execPath, harn(count)));
  const xargs = () =>
    succeed(world.run('xargs', ['-P4', '-n1', 'fake-vendor'], { input: 'task\n'.repeat(200) }));

  const ms = await race({ xargs, few: agents(200) }, 9);
  const scale = await race({ few: agents(200), many: agents(2000) }, 3);
  const [few, many] = [await peakMb(world, harn(200)), await peakMb(world, harn(2000))];
  const against = (value, base) => `${Math.round(value)} ms against ${Math.round(base)} ms`;
  return [
    {
      name: '200 agents, 4 at once / xargs -P4',
      value: ms.few / ms.xargs,
      unit: '×',
      limit: 8,
      baseline: against(ms.few, ms.xargs),
      peakMb: few,
    },
    {
      name: '2,000 agents / 200 agents',
      value: scale.many / scale.few,
      unit: '×',
      limit: 11,
      baseline: against(scale.many, scale.few),
      peakMb: many,
    },
    { name: 'Peak memory with 2,000 agents', value: many, unit: 'MB', limit: 200 },
  ];
}
