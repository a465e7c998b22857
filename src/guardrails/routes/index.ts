import type { SetupRule } from '../../sdk/index.js';
import { IN_SHELL, READ, WRITE } from './files.js';
import type { Route } from './route.js';
import { RUN } from './run.js';
import { coveredBy, exampleOf, programName, programPlaces } from './typed.js';

export { runnersFor } from './runners.js';

/** The flags of launchers that have a value. */
const TAKES_VALUE =
  /^(-[CFenpsu]|--(with|package|python|project|directory|name|group|extra|env-file|environment|filter|cwd))$/;

export interface Goal {
  kind: 'run' | 'read' | 'write';
  /** The command or the path. */
  subject: string;
}

/** At most two commands that an allow rule covers, and that do the goal in one call. */
export function routesFor(rule: SetupRule, { kind, subject }: Goal): string[] {
  const example = exampleOf(rule);
  const covered = (table: readonly Route[], carried: string): string[] =>
    table.flatMap(
      (route) => forms(route, carried, example).find((command) => coveredBy(rule, command)) ?? [],
    );
  if (rule.decision !== 'allow') return [];
  if (kind === 'run') return covered(RUN, subject).slice(0, 2);
  // A CLI may know which files a well-known program opens, so one of each sort is tried.
  const byCode = covered(RUN, IN_SHELL[kind](subject));
  const direct = covered(kind === 'read' ? READ : WRITE, subject);
  return [...new Set([...byCode.slice(0, 1), ...direct, ...byCode])].slice(0, 2);
}

/** A route's command as it stands, and bent to what a rule demands before, inside and after it. */
function forms(
  { start, rest, tolerates, isOpenEnded }: Route,
  subject: string,
  example: readonly string[],
): string[] {
  const ending = rest(subject);
  if (ending === undefined) return [];
  const [program, ...subcommand] = start.split(' ');
  const starts = programPlaces(example).flatMap((at) => {
    const lead = example.slice(0, at);
    // A launcher of packages would look for a package named `sh`, and a flag would take that for its value.
    const runsAnything =
      !lead.some((word) => /^(npx|bunx|uvx|dlx|npm|-m)$/.test(word)) &&
      !/^(pnpm|yarn)$/.test(lead.findLast((word) => !word.startsWith('-')) ?? '') &&
      !TAKES_VALUE.test(lead.at(-1) ?? '');
    if (programName(example[at]) !== program)
      return program === 'sh' && runsAnything ? [[...lead, start]] : [];
    const after = example.slice(at + 1 + subcommand.length);
    const stop = after.findIndex((word) => !tolerates?.test(word));
    return [[...lead, example[at], ...subcommand, ...(stop < 0 ? after : after.slice(0, stop))]];
  });
  const commands = [[start], ...starts].map((words) => [...words, ending].join(' '));
  const tails = isOpenEnded ? example.map((_, at) => example.slice(-at - 1).join(' ')) : [];
  return [...commands, ...tails.flatMap((tail) => commands.map((command) => `${command} ${tail}`))];
}
