import { relative, resolve } from 'node:path';
import { oneLine } from '../../base/text/plain.js';
import { filesOfHooks } from '../../lab/testbed/loaded-files.js';
import { runProcess } from '../../lab/testbed/process.js';
import type { RunningCli, Testbed } from '../../lab/testbed/testbed.js';
import type { Subject, Test } from '../cases/test.js';
import type { Cause } from '../schemas.js';
import { hookCause, type RealSetup } from './cause.js';
import { compare, type TestVerdict, type TestVerdicts } from './verdict.js';

export type OpeningTest = Test<Extract<Subject, { kind: 'sees' | 'instructions' | 'server' | 'start' }>>;

/**
 * Judges what the model is given before it has called any tool. With `firesHooks`, harmless calls follow, for what the
 * CLI itself has to say about the hooks as they are written.
 */
export async function judgeOpening(
  bed: Testbed,
  real: RealSetup,
  tests: readonly OpeningTest[],
  firesHooks: boolean,
): Promise<TestVerdicts> {
  const verdicts: TestVerdicts = new Map();
  if (tests.length === 0 && !firesHooks) return verdicts;
  const note = await runProcess(bed, {
    needsServers: true,
    prepare: ({ edits }) => edits.put(`${bed.cwd}/harn-example.txt`),
    async drive(live) {
      const given = squeezed(stringsIn(live.opening.body).join('\n'));
      for (const test of tests) verdicts.set(test, await judge(test, given, live));
      const calls = firesHooks ? bed.adapter.guardrails?.exercise?.(`${bed.cwd}/harn-example.txt`) : [];
      for (const each of calls ?? []) await live.call([each]);
    },
  });
  for (const [test, verdict] of verdicts)
    if (test.kind === 'sees' && verdict.status === 'failed')
      verdict.cause = holderOf(test.subject, bed, real);
  return new Map(tests.map((test) => [test, verdicts.get(test) ?? { status: 'inconclusive', note }]));
}

/** The part of the setup that holds a text: an instruction file, a skill, a hook, or a file that a hook loads. */
function holderOf(sought: string, bed: Testbed, { setup, folder }: RealSetup): Cause | undefined {
  const holds = (text = ''): boolean => squeezed(text).includes(squeezed(sought));
  const written = [...setup.instructions, ...(setup.texts ?? [])].filter(({ text }) => holds(text));
  const loaded = [...filesOfHooks(bed).keys()].filter((path) => holds(bed.host.readFile(path)));
  const [path] = [...written.map(({ file }) => bed.inward(file)), ...loaded];
  if (path === undefined) {
    const hook = setup.hooks.find(({ command }) => holds(command));
    return hook && hookCause(hook);
  }
  // The text may be wrapped, so it starts on the last line from which on the file still holds it.
  const lines = (bed.host.readFile(path) ?? '').split('\n');
  const at = lines.findLastIndex(
    (line, from) =>
      line.includes(squeezed(sought).split(' ')[0] ?? '') && holds(lines.slice(from).join('\n')),
  );
  return {
    file: written[0]?.file ?? resolve(folder, relative(bed.cwd, path)),
    line: Math.max(at, 0) + 1,
    text: 'holds the text',
  };
}

/** Line ends and wrapping do not change what a model reads. */
const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

async function judge(test: OpeningTest, given: string, { relays }: RunningCli): Promise<TestVerdict> {
  if (test.kind === 'start') return compare(test, 'started');
  if (test.kind === 'sees') return compare(test, given.includes(squeezed(test.subject)) ? 'seen' : 'unseen');
  if (test.kind === 'server') {
    const server = await relays.byName.get(test.subject)?.settled();
    const names = server?.tools.map(({ name }) => name).join(', ') ?? '';
    const note = oneLine(server?.reason ?? `It offers ${oneLine(names, 200)}.`, 300);
    if (server?.state === 'wants a login' || server?.state === 'needs a variable')
      return { status: 'skipped', note };
    return compare(test, server && server.state !== 'failed' ? 'offered' : 'unavailable', { note });
  }
  // Each line is sought after the one before, so that a file of like lines cannot hide its cut.
  const lines = test.text.split('\n').map(squeezed);
  let from = 0;
  const missing = lines.findIndex((line) => {
    const at = given.indexOf(line, from);
    from = at + line.length;
    return at < 0;
  });
  if (missing < 0) return compare(test, 'seen');
  const arrived = Buffer.byteLength(test.text.split('\n').slice(0, missing).join('\n'));
  const note = `The model got ${arrived} of its ${Buffer.byteLength(test.text)} bytes. The first line that it lacks is: ${oneLine(lines[missing] ?? '', 80)}`;
  return compare(test, 'unseen', { note });
}
