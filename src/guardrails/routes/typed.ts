import { basename } from 'node:path';
import type { SetupRule } from '../../sdk/index.js';
import { readCommandLine } from '../../sdk/kit/rules/command-line.js';
import { LAUNCHERS } from './route.js';

const STARTERS = [...LAUNCHERS, 'npx', 'bunx', 'uvx', 'npm exec', 'pnpm dlx', 'pnpm', 'yarn', 'python3? -m'];
/** Variables and launchers, which leave the program after them as it is. */
const LEAD = new RegExp(`^(\\w+=\\S*|timeout \\d+\\w?|(${STARTERS.join('|')})( --?[a-z][\\w-]*)*)( |$)`);

/** The words of an allow rule's example as they are typed, or none if the rule allows no command. */
export function exampleOf({ decision, example }: SetupRule): string[] {
  if (decision !== 'allow' || typeof example === 'string' || example.kind !== 'run') return [];
  const [command] = readCommandLine(example.subject).commands;
  return command
    ? [...command.prefix, ...(command.name ? [command.name] : []), ...command.args].flatMap((part) =>
        'text' in part ? part.text : [],
      )
    : [];
}

export const coveredBy = (rule: SetupRule, subject: string): boolean =>
  rule.covers?.({ kind: 'run', subject, in: agentOf(rule) }) ?? false;

/** The subagent that a rule is for, if it is not for all. */
export const agentOf = ({ example }: SetupRule): string | undefined =>
  typeof example === 'string' ? undefined : example.in;

/** Each place in the words where a program may be named: the first, and the one after each variable or launcher. */
export function programPlaces(words: readonly string[], from = 0): number[] {
  const lead = LEAD.exec(words.slice(from).join(' '))?.[0].trim();
  return [from, ...(lead ? programPlaces(words, from + lead.split(' ').length) : [])];
}

/** `.venv/bin/python3.12` is `python3`. */
export const programName = (word = ''): string => basename(word).replace(/(?<=\d)\.\d+$|@[\w.]+$/, '');
