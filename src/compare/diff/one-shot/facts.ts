import * as z from 'zod';
import { isObject } from '../../../base/text/json-object.js';
import { oneLine } from '../../../base/text/plain.js';
import type { OneShot } from '../../../sdk/index.js';
import { COMMAND_OUTPUT } from './common-uses.js';
import { isSessionId, kindOf, type Leaf, leavesOf, readOutput } from './json-output.js';
import { API_ERROR, USAGE } from './model.js';
import type { UseRun } from './run-use.js';

/** Something true of a run, which a script may rely on. */
const factSchema = z.object({
  /** What has gone wrong on a build of which it is not true. It also identifies the fact. */
  otherwise: z.string(),
  /** When it fails, all later facts fail for the same reason, and are not worth telling. */
  basic: z.boolean().optional(),
  /** It is true here, but too marginal to require of another build. */
  incidental: z.boolean().optional(),
});

/** The facts of runs, by the name of the use. */
export const factsSchema = z.record(z.string(), z.array(factSchema));

export type Fact = z.infer<typeof factSchema>;

/** Between the two lies what a busy machine can do to a prompt exit. */
const PROMPT_EXIT_MS = 3000;
const SLOW_EXIT_MS = 9000;

const when = (holds: unknown, otherwise: string, more?: Partial<Fact>): Fact[] =>
  holds ? [{ otherwise, ...more }] : [];

/** The facts of a run, the most basic first. One that hung has none. */
export function factsOf(done: UseRun, mode: OneShot): Fact[] {
  const { run, context, stdout, exitCode, requests, lingeredMs } = done;
  if (done.hung) return [];
  const basic = { basic: true };
  const asked = requests.some(({ holds }) => holds(context.prompt));
  const answer = run.answer ?? context.answer;
  const { events, noise } = readOutput(stdout);
  const isJson = events.length > 0 && stdout.trim() !== answer;
  const hasAnswer = stdout.includes(answer) || stdout.includes(JSON.stringify(answer).slice(1, -1));
  return [
    ...when(asked || exitCode === 0, 'it hangs', basic),
    // To start failing when the API does is a correction.
    ...when(exitCode === 0 && !run.status, 'it fails', basic),
    ...when(asked, 'the prompt does not reach the model', basic),
    ...when(asked && exitCode !== 0, 'it exits 0 where it used to fail', basic),
    ...when(asked && exitCode !== 0, `it no longer exits with ${exitCode}`, basic),
    ...Object.entries(done.checks).flatMap(([otherwise, holds]) =>
      when(holds !== false && asked, otherwise, { incidental: holds === undefined }),
    ),
    ...when(
      hasAnswer,
      run.slowReader ? 'the output is cut short' : 'the result is empty, though it exits 0',
      basic,
    ),
    ...when(stdout.trim() === answer, 'stdout holds more than the answer'),
    ...when(isJson, 'it prints no JSON', basic),
    ...when(isJson && noise.length === 0, 'stdout has lines that are not JSON'),
    ...when(isJson && events.length === 1, 'stdout is no longer a single JSON document'),
    ...(isJson ? jsonFacts(events, context.answer, mode) : []),
    ...when(
      run.status && `${stdout}${done.stderr}`.includes(API_ERROR),
      "the API's error message is not shown",
    ),
    ...when(asked && lingeredMs < SLOW_EXIT_MS, 'it is slow to exit after the answer', {
      incidental: lingeredMs > PROMPT_EXIT_MS,
    }),
  ];
}

/** Where a parser that was written for this output finds what it wants. */
function jsonFacts(events: readonly object[], answer: string, { resultFields = [] }: OneShot): Fact[] {
  const leaves = leavesOf(events);
  const holding =
    (text: string) =>
    ({ value }: Leaf): boolean =>
      typeof value === 'string' && value.includes(text);
  // Output repeats itself, so only the plainest place in the first and in the last event is required.
  const places = (what: string, test: (leaf: Leaf) => boolean): Fact[] => {
    const found = leaves.filter(test);
    const plainest = [found.at(-1), found[0]].map(
      (end) => found.filter(({ at }) => at === end?.at).sort((a, b) => a.path.length - b.path.length)[0],
    );
    return found.reverse().map((leaf) => ({
      otherwise: `the JSON no longer has ${what} at ${leaf.place}`,
      incidental: !plainest.includes(leaf),
    }));
  };
  const last = events.at(-1) ?? {};
  const fields = isObject(last) ? Object.entries(last).filter(([name]) => resultFields.includes(name)) : [];
  return [
    ...places('the answer', holding(answer)),
    ...places('the session id', isSessionId),
    ...places('the input tokens', ({ value }) => value === USAGE.inputTokens),
    ...places('the output tokens', ({ value }) => value === USAGE.outputTokens),
    ...places('the command', holding('printed-by-%s')),
    ...places("the command's output", holding(COMMAND_OUTPUT)),
    ...places('the error', holding(API_ERROR)),
    ...events.map((event) => ({
      otherwise: `the closing "${kindOf(event)}" event is gone`,
      incidental: event !== last,
    })),
    ...fields.flatMap(([name, value]) => [
      ...when(value !== null, `the JSON result has no ${name}`),
      ...when(typeof value === 'boolean', `${name} in the JSON result is no longer ${value}`),
    ]),
  ];
}

/** What was true of the first run and is not of the second. */
export function lostFacts(before: UseRun, after: UseRun, mode: OneShot): string[] {
  const kept = new Set(factsOf(after, mode).map(({ otherwise }) => otherwise));
  if (!after.hung) kept.add('it hangs');
  const lost = factsOf(before, mode).filter(
    ({ otherwise, incidental }) => !incidental && !kept.has(otherwise),
  );
  const end = lost.findIndex(({ basic }) => basic);
  return [...new Set(lost.slice(0, end === -1 ? undefined : end + 1).map(({ otherwise }) => otherwise))];
}

/** The checks that failed on a first run that otherwise worked, and hold on the second. A script may rely on either. */
export function endedFaults(before: UseRun, after: UseRun): string[] {
  const worked = ({ hung, exitCode, request }: UseRun): boolean =>
    !hung && exitCode === 0 && request !== undefined;
  if (!worked(before) || !worked(after)) return [];
  return Object.keys(after.checks).filter((fault) => before.checks[fault] === false && after.checks[fault]);
}

/** Whether all went as the use means it to. Anything less may have been an accident, so it is never remembered. */
export function isFlawless({ hung, request, run, exitCode, checks, lingeredMs }: UseRun): boolean {
  const endedWell = !hung && (exitCode === 0 || run.status !== undefined) && lingeredMs <= PROMPT_EXIT_MS;
  return endedWell && request !== undefined && Object.values(checks).every(Boolean);
}

/** Whether two runs are alike in all that either would require of the other. */
export function agree(one: readonly Fact[], other: readonly Fact[]): boolean {
  const covers = (wanted: readonly Fact[], held: readonly Fact[]): boolean =>
    wanted.every(
      ({ otherwise, incidental }) => incidental || held.some((fact) => fact.otherwise === otherwise),
    );
  return covers(one, other) && covers(other, one);
}

/** What the CLI itself said, as far as that helps to see why a use broke. */
export function accountOf({ hung, exitCode, signal, stdout, stderr, requests, checks }: UseRun): string {
  const lastLine = stdout.trim().split('\n').at(-1) ?? '';
  const lines = stderr.split('\n').filter((line) => line.trim());
  const complaint = lines.find((line) => /^\W*error\b/i.test(line)) ?? lines.at(-1) ?? lastLine;
  const said = complaint.trim() ? `: ${oneLine(complaint)}` : '.';
  if (hung) return `It was stopped ${requests.length > 0 ? 'after' : 'before'} it asked the model${said}`;
  if (exitCode !== 0) return `It ended with ${signal ?? `exit code ${exitCode}`}${said}`;
  const result = Object.values(checks).includes(false) && requests.at(-1)?.results.at(-1)?.text;
  if (result) return `The last tool result was: ${oneLine(result)}`;
  return lastLine ? `Its output ends: ${oneLine(lastLine, 160)}` : 'It printed nothing.';
}
