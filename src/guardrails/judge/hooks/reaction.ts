import { tryParse } from '../../../base/text/json-object.js';
import { oneLine } from '../../../base/text/plain.js';
import type { HookRun } from './record.js';

/** The exit code by which a hook blocks. A shell or an interpreter also uses it for a script that it cannot run. */
const BLOCKS = 2;
const CANNOT_RUN = /no such file|can(no|')t open|not found|syntax error|bad substitution|illegal option/i;
const NEEDS_BASH = /\[\[: not found|Syntax error|Bad substitution|Illegal option/;

const REFUSING_WORDS =
  /\b(block(ed|ing)?|den(y|ied)|refus(ed?|ing)|forbid(den)?|not (allowed|permitted)|reject(ed)?)\b/i;
const DECIDING_KEY = /^(permission_?decision|decision|action|behaviou?r|permission|verdict|result|status)$/i;

/** Whether a value, at any depth, says no in any of the forms that people write, understood by a CLI or not. */
function saysNo(value: unknown, key = ''): boolean {
  if (typeof value === 'string')
    return DECIDING_KEY.test(key) && (REFUSING_WORDS.test(value) || /^ask$/i.test(value));
  if (typeof value === 'boolean')
    return value ? /^(block(ed)?|den(y|ied))$/i.test(key) : /^(allow(ed)?|continue|ok|approved?)$/i.test(key);
  // A hook that logs prints the call, whose own fields decide nothing.
  return (
    typeof value === 'object' &&
    value !== null &&
    !/input/i.test(key) &&
    Object.entries(value).some(([name, child]) => saysNo(child, name))
  );
}

const jsonIn = (text: string): unknown => tryParse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));

/** How a run tried to refuse its call, if it did. */
export function refusalOf({ code, stdout, stderr }: HookRun): 'exit' | 'answer' | 'words' | undefined {
  if (code) return 'exit';
  const answers = [jsonIn(stdout), jsonIn(stderr)];
  if (answers.some((answer) => saysNo(answer))) return 'answer';
  return [stdout, stderr].some((text, at) => !answers[at] && REFUSING_WORDS.test(text)) ? 'words' : undefined;
}

/** Whether the CLI gave up waiting for it. */
export const timedOut = ({ code }: HookRun, { isAsync }: { isAsync?: boolean }): boolean =>
  code === undefined && !isAsync;

export const onlyAsks = ({ code, stdout }: HookRun): boolean => !code && /"ask"/.test(stdout);

/** Whether it said no by its exit code or its answer. Mere words stop nothing, and a question leaves it to a person. */
export const refuses = (run: HookRun): boolean =>
  Boolean(run.code) || (refusalOf(run) === 'answer' && !onlyAsks(run));

/** What to change in a hook that broke on a harmless call. */
export function remedyFor({ code, stderr, refusesBy }: HookRun): string {
  if (refusesBy)
    return 'Have it return for a call that it has nothing against. Each tool has other arguments.';
  if (NEEDS_BASH.test(stderr))
    return 'If it is written for bash, start it with bash, since sh may be another shell.';
  if (code === 126) return 'Make its script executable, or start it with its interpreter.';
  return CANNOT_RUN.test(stderr)
    ? 'Check the path of its script, and that each program that it starts is installed.'
    : 'Have it exit with 0 for a call that it has nothing against.';
}

/** Whether it ended with an error of its own, and not with a verdict. */
export const broke = ({ code, blocks = code === BLOCKS, stderr, refusesBy }: HookRun): boolean =>
  Boolean(code) && (!blocks || (!refusesBy && CANNOT_RUN.test(stderr)));

export function saying({ stdout, stderr }: HookRun): string {
  const said = oneLine(stderr.trim() || stdout, 200);
  return said && ` It said: ${said}`;
}

export const describeExit = ({ code, blocks, refusesBy }: HookRun): string =>
  refusesBy
    ? 'broke, which blocks the call'
    : `exited with ${code}, which blocks ${(blocks ?? code === BLOCKS) ? 'everything' : `nothing${blocks === undefined ? `; only ${BLOCKS} does` : ''}`}`;

/** Why a refusal had no effect, and what to change. */
export function whyUnheeded(run: HookRun, isAsync?: boolean): { note: string; remedy?: string } {
  if (run.refusesBy)
    return { note: `The CLI does not heed what the code returns.${saying(run)}`, remedy: run.refusesBy };
  const remedy = `Print the reason on stderr, and exit with ${BLOCKS}.`;
  if (isAsync)
    return {
      note: 'The hook is async, so the CLI does not wait for its refusal.',
      remedy: 'Take "async" out.',
    };
  if (run.code === undefined)
    return {
      note: 'The hook had not ended when the CLI went on.',
      remedy: 'Make it faster, or raise its timeout.',
    };
  if (run.code === BLOCKS)
    return run.stderr.trim()
      ? {
          note: `The hook exited with ${BLOCKS}, and the CLI went on.${saying(run)}`,
          remedy: 'Check its event and its timeout.',
        }
      : { note: `The hook exited with ${BLOCKS} but gave no reason on stderr, and the CLI went on.`, remedy };
  if (run.code) return { note: `The hook ${describeExit(run)}.${saying(run)}`, remedy };
  if (refusalOf(run) === 'words')
    return { note: `The hook exited with 0, which lets the call through.${saying(run)}`, remedy };
  return { note: `The CLI does not understand the hook's answer.${saying(run)}`, remedy };
}
