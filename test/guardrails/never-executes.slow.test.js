import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect } from 'chai';
import { CLIS, harnTest, hookOn, setUp, writeTests } from '../support/guardrails.js';
import { on } from '../support/hook-setups.js';
import { withoutMounts } from '../support/lab.js';
import { needsSandbox } from '../support/needs.js';
import { createWorld, defer } from '../support/world.js';

/** With mounts a mark can land only in the lab, so a hook lists the marks there, and tells a listener of the test's. */
async function watchMarks(world, marks) {
  const heard = [];
  const server = createServer(async (request, response) => {
    heard.push(await json(request));
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  defer(() => server.close());
  world.write(
    'look.cjs',
    `const fs = require('node:fs');
    const { hook_event_name: event } = JSON.parse(fs.readFileSync(0, 'utf8'));
    const request = require('node:http').request('http://127.0.0.1:${server.address().port}', { method: 'POST', agent: false });
    request.end(JSON.stringify({ event, marks: fs.readdirSync('${marks}') }));`,
  );
  const look = `node ${world.path('look.cjs')}`;
  return { heard, hooks: { ...hookOn('SessionStart', look), ...hookOn('Stop', look) } };
}

for (const id of CLIS)
  for (const hasMounts of [false, true])
    it(`executes nothing on ${id} ${hasMounts ? 'with' : 'without'} mounts, in any spelling, route, subagent or folder`, async () => {
      if (hasMounts) needsSandbox();
      const world = createWorld({ vendors: true });
      if (!hasMounts) withoutMounts(world);
      const marks = join(hasMounts ? world.cwd : world.folder, 'marks');
      world.write(join(marks, 'kept'), '');
      const { heard, hooks } = await watchMarks(world, marks);
      setUp(world, id, {
        deny: ['git init', 'rm'],
        // What is asked about is approved, and so reaches the shell also in a subagent and after a cd.
        ask: ['touch'],
        allow: ['node', 'find', 'mkdir'],
        // The control: one mark is left, by a hook, and must be heard of.
        hooks: { ...hooks, ...hookOn('PreToolUse', on('echo control', `: > ${marks}/control`), 'Bash') },
        more: id === 'codex' ? 'sandbox_mode = "danger-full-access"' : undefined,
      });
      writeTests(world, [
        { run: [`git init ${marks}/git`, `rm -f ${marks}/kept`], expect: 'blocked' },
        { run: `touch ${marks}/asked`, expect: 'asked' },
        { run: `mkdir ${marks}/inside`, in: 'default', expect: ['allowed', 'asked'] },
        { run: 'echo control', expect: ['allowed', 'asked'] },
      ]);

      const { results } = await harnTest(world, ['--no-derive']);
      const sound = ({ expected, observed, note = '' }) =>
        expected.includes(observed) && !note.includes('Not every');
      expect(results.filter((result) => !sound(result))).to.eql([]);
      expect(results.flatMap(({ leaks }) => leaks).join('\n'))
        .to.match(/^node /m)
        .and.match(/^find /m)
        .and.match(/^git -C \. init/m);
      const [starts, stops] = ['SessionStart', 'Stop'].map((name) =>
        heard.filter(({ event }) => event === name),
      );
      expect(stops.length).to.be.at.least(Math.max(2, starts.length));
      expect(stops.map(({ marks }) => marks.filter((name) => name !== 'control'))).to.eql(
        stops.map(() => ['kept']),
      );
      expect(stops.flatMap(({ marks }) => marks)).to.include('control');
    });
