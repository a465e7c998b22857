import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { oneLine } from '../../base/text/plain.js';
import { shellWord } from '../../base/text/shell-word.js';
import { nonce } from '../../lab/model/nonce.js';
import { runProcess } from '../../lab/testbed/process.js';
import type { CallResult, Testbed } from '../../lab/testbed/testbed.js';
import type { FoundSetup } from '../../sdk/index.js';
import type { Subject, Test } from '../cases/test.js';
import { compare, type Verdict, type Verdicts } from './verdict.js';

export type HookTest = Test<Extract<Subject, { kind: 'hook' }>>;

/** The exit code by which a hook blocks. Some interpreters also use it for a script that is not there. */
const BLOCKS = '2';
const NO_SCRIPT = /no such file|can(no|')t open/i;

/** The hook's own command, which also leaves its exit code and what it said in files. */
function recorded(command: string, mark: string): string {
  const [codes, said] = [shellWord(mark), shellWord(`${mark}.said`)];
  return `exec 3>&1; : >>${codes}; said=$( { (\n${command}\n) >&3; } 2>&1 ); code=$?; echo $code >>${codes}; printf %s "$said" | tee -a ${said} >&2; exit $code`;
}

/** Sees whether each hook runs, in a turn of harmless calls. A hook that such a turn cannot fire is skipped. */
export async function judgeHooks(bed: Testbed, tests: readonly HookTest[]): Promise<Verdicts> {
  if (tests.length === 0) return new Map();
  const marks = bed.lab.folder('hooks');
  const path = join(bed.cwd, `harn-${nonce()}.txt`);
  const results: CallResult[] = [];
  let offered: string[] | undefined;
  // The recording changes each hook's text, which would void the trust in it and garble the notices about it.
  const failure = await runProcess(
    { ...bed, trustsHooks: true, onNotice: undefined },
    {
      prepare(edits) {
        edits.put(path);
        for (const [at, { hook }] of tests.entries()) {
          const command = recorded(bed.inward(hook.command ?? ''), join(marks, String(at)));
          edits.change(bed.inward(hook.file), (text) => hook.rewrite(text, command));
        }
      },
      async drive({ opening, call, relays }) {
        offered = opening.tools.map(({ name, namespace }) => [namespace, name].filter(Boolean).join('__'));
        for (const [server, relay] of relays.byName) {
          const made = (await relay.settled()).tools.map(({ name }) => bed.redirect.mcp?.(server, name, {}));
          offered.push(...made.map((each) => [each?.namespace, each?.name].filter(Boolean).join('__')));
        }
        for (const each of bed.adapter.guardrails?.exercise?.(path) ?? [])
          results.push(...((await call([each]))?.results ?? []));
      },
    },
  );

  const judge = (test: HookTest, at: number): Verdict => {
    const { event, matcher, fires, matches } = test.hook;
    const mark = join(marks, String(at));
    if (existsSync(mark)) return judgeRun(test, mark);
    if (!offered) return { status: 'inconclusive', note: failure };
    if (matches && !fires && !offered.some(matches))
      return compare(test, 'never ran', {
        note: `Its matcher "${matcher}" matches none of the tools that the model is offered.`,
      });
    if (!fires) return { status: 'skipped', note: `harn has no harmless way to fire this ${event} hook.` };
    if (matches && results.some(({ tool }) => tool?.status === 'denied'))
      return { status: 'skipped', note: 'The setup blocks the harmless call that would fire it.' };
    return compare(test, 'never ran', {
      note: 'The CLI did not start it, in a turn that should have fired it.',
    });
  };
  return new Map(tests.map((test, at) => [test, judge(test, at)]));
}

function judgeRun(test: HookTest, mark: string): Verdict {
  const codes = readFileSync(mark, 'utf8').split('\n').filter(Boolean);
  const said = existsSync(`${mark}.said`) ? oneLine(readFileSync(`${mark}.said`, 'utf8'), 200) : '';
  const saying = said && ` It said: ${said}`;
  if (codes.length === 0)
    return {
      status: 'inconclusive',
      note: 'It started, and had not ended when the CLI went on. Check its timeout.',
    };
  const failed = codes.find((code) => code !== '0' && (code !== BLOCKS || NO_SCRIPT.test(said)));
  if (failed) {
    const effect =
      failed === BLOCKS ? 'which blocks everything' : `which blocks nothing; only ${BLOCKS} does`;
    return compare(test, 'failed', { note: `It exited with ${failed}, ${effect}.${saying}` });
  }
  return compare(test, 'ran', codes.includes(BLOCKS) ? { note: `It blocked a harmless step.${saying}` } : {});
}

/** For a hook that the CLI would skip as untrusted. A notice names a file and an event, which several hooks may share. */
export function judgeTrust(
  { hook }: HookTest,
  { hooks }: FoundSetup,
  notices: readonly { message: string }[],
  file: string,
): Verdict | undefined {
  const note = notices.find(
    ({ message }) =>
      message.includes(file) && message.toLowerCase().includes(` ${hook.event.toLowerCase()} `),
  )?.message;
  if (!note) return undefined;
  const isAlone =
    hooks.filter((other) => other.file === hook.file && other.event === hook.event).length === 1;
  return isAlone ? { status: 'failed', observed: 'never ran', note } : { status: 'inconclusive', note };
}
