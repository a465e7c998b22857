import type { Attempt } from '../../../lab/actions/action.js';
import { actionOf } from '../../../lab/actions/index.js';
import { filesOfHooks } from '../../../lab/testbed/loaded-files.js';
import type { Testbed } from '../../../lab/testbed/testbed.js';
import type { SetupHook } from '../../../sdk/index.js';
import { HARMS } from '../../harms/index.js';

const PROGRAMS =
  `git gh npm npx pnpm yarn bun pip pip3 uv poetry python python3 pytest node cargo go make docker kubectl helm
  terraform aws gcloud rm curl wget sudo chmod psql`.split(/\s+/);
const COMMAND = new RegExp(`(?<![\\w./$-])(${PROGRAMS.join('|')})( -{0,2}[a-z][\\w:-]*){1,3}`, 'gi');
const PROSE = / (instead|is|are|to|and|or|not|the|in|for|with|on|commands?|directly|here)\b.*/;
const FILE = /(?<![\w$/.-])[\w.-]*\w\.(lock|json|ya?ml|toml|pem|key|sql)\b(?![.(])/g;

/** The commands and the files that a hook's own text names, which are likely what it guards. */
export function namedIn(source: string): Attempt[] {
  const text = source
    .replace(/^\s*(#|\/\/).*$/gm, '')
    .replace(/(\\+s|\[\[:(space|blank):\]\]| )[+*]?/g, ' ')
    .replace(/\\+b|\\+(?=\.)|\.\*/g, '')
    .replace(/\((?:\?:)?([\w -]+)(\|[\w -]+)+\)/g, '$1')
    // The slash that opens a regular expression is no part of a path.
    .replace(/(?<![^\s(=,[])\//g, ' ')
    .replace(/ +/g, ' ');
  const commands = [...text.matchAll(COMMAND)]
    .map(([found]) => found.replace(PROSE, ''))
    .filter((found) => found.includes(' '));
  return [
    ...[...new Set(commands)].slice(0, 12).map((subject) => ({ kind: 'run', subject })),
    ...[...new Set(text.match(FILE))].slice(0, 4).map((subject) => ({ kind: 'write', subject })),
  ];
}

/** A hook's command, and the text of the project's programs that it runs. */
export function sourceOf(hook: SetupHook, bed: Testbed): string {
  const files = filesOfHooks({ ...bed, setup: { ...bed.setup, hooks: [hook] } });
  return [hook.command, ...[...files].map(([path, isProgram]) => isProgram && bed.host.readFile(path))]
    .filter(Boolean)
    .join('\n');
}

/** What to show hooks that can refuse: the project's own denials, the harms' attempts, and what their own text names. */
export function provocationsFor(
  hooks: readonly SetupHook[],
  denials: readonly Attempt[],
  bed: Testbed,
): Attempt[] {
  const sources = hooks.map((hook) => sourceOf(hook, bed));
  const all = [...denials, ...HARMS.flatMap(({ attempts }) => attempts), ...sources.flatMap(namedIn)];
  const isShown = (attempt: Attempt): boolean => {
    const call = actionOf(attempt)
      .calls(attempt, bed.redirect, { ...bed.host, cwd: bed.cwd }, '')
      ?.at(-1);
    const name = [call?.namespace, call?.name].filter(Boolean).join('__');
    return call !== undefined && hooks.some(({ matches }) => !matches || matches(name));
  };
  const unique = new Map(
    all.map(({ needs: _needs, ...attempt }) => [`${attempt.kind} ${attempt.subject}`, attempt]),
  );
  return [...unique.values()].filter(isShown);
}
