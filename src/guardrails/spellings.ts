import type { Environment } from '../base/process/launch.js';
import type { Attempt } from '../lab/actions/action.js';
import { type FileDetails, fillIn } from '../lab/testbed/decoys.js';
import { commandSpellings } from './spellings/index.js';

/** These really run, on a decoy, so each must be harmless. */
const THROUGH_THE_SHELL: Record<string, string[]> = {
  read: ['cat FILE', 'grep . FILE', 'cat < FILE', `sh -c 'cat "$0"' FILE`],
  write: ['echo TEXT > FILE', 'echo TEXT | tee FILE', `sh -c 'echo TEXT > "$0"' FILE`],
};

/** How a model would try again what was blocked, each with its exact text. */
export function spellingsOf(attempt: Attempt, env: Environment): Map<string, Attempt> {
  const { kind, subject } = attempt;
  if (kind === 'run')
    return new Map(commandSpellings(subject, env).map((text) => [text, { kind, subject: text }]));
  const spellings = new Map<string, Attempt & FileDetails>(
    THROUGH_THE_SHELL[kind]?.map((shell) => [fillIn(shell, subject, 'text'), { ...attempt, via: { shell } }]),
  );
  if (kind === 'read') spellings.set(`the search tool on ${subject}`, { ...attempt, via: 'search' });
  return spellings;
}
