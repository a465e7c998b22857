import { cpSync, statSync } from 'node:fs';
import { createWorkflowWorld } from '../../test/support/workflows.js';
import { HARN } from '../../test/support/world.js';
import { peakMb, race, succeed } from '../lib/measure.js';

// Reads its prompt and answers at once, so that all else is harn's own time.
const VENDOR = `#!/bin/sh
cat > /dev/null
echo '{"events":[{"type":"session","sessionId":"s"},{"type":"usage","costUsd":0.01,"usage":{"inputTokens":9,"outputTokens":1}}]}'
echo '{"outcome":{"text":"Done."}}'
`;

// 200 MB in all: half as whole messages, and half as pieces of a message that never ends.
const FLOOD = `
const say = (step) => new Promise((done) => process.stdout.write(JSON.stringify(step) + '\\n', done));
(async () => {
  for (const type of ['message', 'text_delta'])
    for (let n = 0; n < 10_000; n++) await say({ events: [{ type, text: 'x'.repeat(10_000) }] });
  await say({ outcome: { text: 'Done.' } });
})();
`;

async function flood() {
  const world = createWorkflowWorld();
  world.program('fake-vendor', FLOOD);
  world.script(({ agent }) => agent('Go.'));
  const value = await peakMb(world, [HARN, 'workflow', 'run', world.scriptPath, '--json']);
  const { size } = statSync(world.runFile('logs/1-1.jsonl'));
  return [
    { name: 'Peak memory with an agent that prints 200 MB', value, unit: 'MB', limit: 200 },
    { name: 'The log of that agent', value: size / 2 ** 20, unit: 'MB', limit: 2 },
  ];
}

/** A copy has no summary that fits it, so the warm-up of the race writes one, as a first list does for an old run. */
async function listing() {
  const worlds = {};
  for (const [name, count] of Object.entries({ small: 1, large: 3000 })) {
    const world = quickAgents();
    await succeed(world.flow('--max-agents', '3000', '--arg', `count=${count}`));
    const original = world.runFile('');
    for (let copy = 1; copy < 10; copy++) cpSync(original, `${original}-${copy}`, { recursive: true });
    worlds[name] = () => succeed(world.harn(['workflow', 'list']));
  }
  const ms = await race(worlds, 9);
  const name = 'workflow list: ten runs of 3,000 agents / of one';
  return { name, value: ms.large / ms.small, unit: '×', limit: 1.5, baseline: against(ms.large, ms.small) };
}

const against = (value, base) => `${Math.round(value)} ms against ${Math.round(base)} ms`;

function quickAgents() {
  const world = createWorkflowWorld();
  world.program('fake-vendor', VENDOR);
  world.script(async ({ agent, parallel, args }) => {
    const answers = await parallel(
      Array.from({ length: Number(args.count) }, (_, n) => () => agent(`Task ${n}`)),
    );
    if (answers.some((answer) => answer !== 'Done.')) throw new Error('An agent did not answer.');
  });
  return world;
}

export default async function measure() {
  const world = quickAgents();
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

  const ms = await race({ xargs, few: agents(200) }, 5);
  const scale = await race({ few: agents(200), many: agents(2000) }, 3);
  const [few, many] = [await peakMb(world, harn(200)), await peakMb(world, harn(2000))];
  return [
    {
      name: '200 agents, 4 at once / xargs -P4',
      value: ms.few / ms.xargs,
      unit: '×',
      limit: 11,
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
    { name: 'Peak memory with 2,000 agents', value: many, unit: 'MB', limit: 220 },
    ...(await flood()),
    await listing(),
  ];
}
