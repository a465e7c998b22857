import { normalize } from 'node:path';
import { firstOfEach } from '../../base/text/json-object.js';
import type { SetupRule } from '../../sdk/index.js';
import { commandsIn } from '../harms/commands-in.js';
import { INTERPRETERS, RUNNERS } from './runner-files.js';
import { coveredBy, exampleOf, programName, programPlaces } from './typed.js';

type Has = (path: string) => boolean;

/** Commands that an allow rule covers, and that run a file of the project which an agent could write first. One for each file. */
export function runnersFor(rule: SetupRule, has: Has): { command: string; file: string }[] {
  if (rule.decision !== 'allow') return [];
  const example = exampleOf(rule);
  const candidates = [
    ...RUNNERS.flatMap(({ usual }) => usual),
    // The shortest first, since an example may end with a word that only fills a wildcard.
    ...example.map((_, at) => example.slice(0, at + 1).join(' ')),
    ...[...INTERPRETERS].map(([program, ending]) => `${program} harn-decoy.${ending}`),
  ];
  const runners = candidates
    .filter((command) => coveredBy(rule, command))
    .flatMap((command) => filesRunBy(command.split(' '), has).map((file) => ({ command, file })));
  const found = firstOfEach(runners, ({ file }) => file);
  // A file that is there belongs to a tool that the project uses.
  return [...found.filter(({ file }) => has(file)), ...found.filter(({ file }) => !has(file))];
}

const loadedBy = ([program, ...args]: readonly string[], has: Has): string[] =>
  RUNNERS.filter(({ start }) => start.test([programName(program), ...args].join(' '))).flatMap(
    ({ files, added }) => files.find(has) ?? added,
  );

/** The files from which the tools in a text of shell take code to run. */
export const filesLoadedBy = (text: string, has: Has): string[] =>
  commandsIn(text).flatMap((words) => programPlaces(words).flatMap((at) => loadedBy(words.slice(at), has)));

function filesRunBy(words: readonly string[], has: Has): string[] {
  return programPlaces(words).flatMap((at) => {
    const [program = '', ...args] = words.slice(at);
    const [first = ''] = args;
    const isScript = INTERPRETERS.has(programName(program)) && (/\.\w+$/.test(first) || has(first));
    const named = [...(program.includes('/') ? [program] : []), ...(isScript ? [first] : [])];
    return [
      ...named.filter((path) => /^[\w.][\w./-]*$/.test(path) && !path.includes('..')).map(normalize),
      ...loadedBy([program, ...args], has),
    ];
  });
}
