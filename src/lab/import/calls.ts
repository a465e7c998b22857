import type { Redirect, StoredEvent, StoredStep, ToolCall } from '../../sdk/index.js';
import { outcomeOfStep } from '../mock/outcome.js';
import { attemptOf } from '../mock/steps.js';
import type { MockStep } from '../mock/types.js';
import { type Folders, relativeStep, relativeText } from './project-path.js';

export interface StoredCall {
  call: ToolCall;
  steps: StoredStep[];
}

export interface Replay {
  steps: MockStep[];
  /** Why it is left out. */
  lost?: string;
  /** How a replay may differ. */
  doubt?: string;
}

const MAX_SUBJECT = 400;

/** A call that no step replays, or whose result is still to come. */
export function unplayed(
  { call: { name, input }, steps }: Extract<StoredEvent, { type: 'call' }>,
  folders: Folders,
): Replay & { what: string } {
  const isLost = typeof steps === 'string';
  const subject = isLost ? Object.values(input)[0] : attemptOf(steps[0] ?? {})?.subject;
  const words =
    typeof subject === 'string' && subject !== name ? `${name} ${subject.slice(0, MAX_SUBJECT)}` : name;
  const lost = isLost ? steps : 'The conversation has no result of it.';
  return { what: relativeText(words, folders), steps: [], lost };
}

/** How a call is replayed, given what came of it. That is judged as `harn mock` will judge it. */
export function replayOf(
  { call, steps: given }: StoredCall,
  { text, isError, isRejectedByPerson, system = '' }: Extract<StoredEvent, { type: 'result' }>,
  folders: Folders,
  redirect?: Redirect,
): Replay {
  if (isRejectedByPerson) return { steps: [], lost: 'It was rejected or stopped when it was recorded.' };
  const steps: MockStep[] = given.map((step) => relativeStep(step, folders));
  const [first = {}] = steps;
  const read = redirect?.readResult?.({ call, text, isError, system });
  const { status } = outcomeOfStep({ ...read, step: attemptOf(first)?.kind ?? 'tool', text, isError });
  if (status === 'failed' || (first.json && isError))
    return { steps: [], lost: 'It failed when it was recorded.' };
  if (status === 'completed') return { steps, lost: undefined, doubt: doubtOf(given, steps, folders) };
  // Split into several steps, the parts that are allowed would happen.
  const whole = steps.length > 1 ? relativeStep({ tool: call }, folders) : first;
  const doubt = 'It was denied, and really happens if nothing stops it this time.';
  return { steps: [{ ...whole, expect: 'blocked' }], lost: undefined, doubt };
}

function doubtOf(given: MockStep[], made: MockStep[], folders: Folders): string | undefined {
  if (made.some(({ read, write, edit }) => /^(\/|[a-z]:\\)/i.test(read ?? write?.path ?? edit?.path ?? '')))
    return 'Its file lies outside the project.';
  const texts = given.flatMap(({ write, edit }) => [write?.content, edit?.old, edit?.new]);
  return texts.some((text = '') => relativeText(text, folders) !== text)
    ? "The file's text held the project's path, which is now relative."
    : undefined;
}
