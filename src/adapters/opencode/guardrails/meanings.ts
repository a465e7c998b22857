// What the pattern of each permission is meant to cover.
import { relative } from 'node:path';
import type { Meant, Mistake, PolicyDecision, RuleExample } from '../../../sdk/index.js';
import { intent, paths } from '../../../sdk/kit/index.js';
import { mcpName } from '../redirect.js';
import { matches } from './entries.js';
import type { Place } from './layers.js';

/** The project, with the names of its servers, skills and subagents. */
export type Named = Place & { names: Record<'mcp' | 'skill' | 'agent', readonly string[]> };

export interface Meaning extends Partial<Meant> {
  /** For each thing that is meant, its examples, the best first. */
  groups: RuleExample[][];
  /** What is meant, where the CLI's own spelling says it less exactly. */
  exactly?: string[];
}

type Reader = (pattern: string, decision: PolicyDecision, place: Named) => Meaning;

/** After these a colon is part of a task's name, as in `npm run test:*`. */
const RUNS_TASKS =
  /^(npm run|(pnpm|yarn|bun)(?! (add|install|publish|remove):)|rake|rails|bundle|mise|task) /;

const COLON: Mistake = [
  'A closing :* is matched as a colon and any text. Further words are a space and a star.',
  (text) => (RUNS_TASKS.test(text) ? text : text.replace(/\*:\*$/, '*').replace(/(?<=\w):\*$/, ' *')),
];

/** For a deny or ask rule. */
const BARE: Mistake = [
  'Without a wildcard it matches only this very text, and not the command with further words.',
  (text, place) =>
    !text.includes('*') && intent.commandsFor(`${text} ?*`, 'deny', place, matches).length > 1
      ? `${text} *`
      : text,
];

const readCommand: Reader = (pattern, decision, place) => {
  const start = intent.mend(pattern, [COLON], place);
  const [text = ''] = start.meant;
  const usual = text.endsWith(':*') ? { meant: [text] } : intent.command(text, decision, place);
  const { meant, reason } = intent.mend(
    { ...usual, reason: start.reason ?? usual.reason },
    decision === 'allow' ? [] : [BARE],
    place,
  );
  const commands = (each: string): string[] =>
    each === '*'
      ? ['touch example', './example.sh']
      : intent.commandsFor(each.replace(' *~', ' ~'), decision, place, matches);
  const groups = meant.map((each) => commands(each).map((subject) => ({ kind: 'run' as const, subject })));
  const bare = pattern.replace(/"[^"]*"|'[^']*'/g, '""');
  if (/&&|;|\|/.test(bare) && meant.length === 1)
    return {
      groups,
      reason: 'Each command of a chain or a pipe is matched by itself, so each needs its own rule.',
    };
  if (/^(cd|pushd|popd)\b/.test(bare) && decision !== 'allow')
    return { groups, reason: 'A change of folder is matched against no rule for commands.' };
  return { groups, meant, reason };
};

/** After these a pattern starts at the project's top, with `~/` or with `/`. */
const PATH_MISTAKES: Mistake<Place>[] = [
  [
    "A path is matched as it reads from the project's top, so none starts with ./, / or ~/.",
    (text, { top }) =>
      text.startsWith('//') && paths.isWithin(text.slice(1), [top])
        ? relative(top, text.slice(1))
        : text.replace(/^\.?\//, '').replace(/^~\/(?=.)/, '/~/'),
  ],
  [
    'A folder is no pattern for the files in it.',
    (text, { host, top }) =>
      text.endsWith('/') || host.listFolder(`${top}/${text}`).length > 0 ? text.replace(/\/?$/, '/*') : text,
  ],
  [
    "**/ needs a folder before the name, so it misses what lies at the project's top.",
    (text) => (/^\*\*\/./.test(text) ? [text.slice(3), text] : text),
  ],
];

function pathsFor(pattern: string, place: Place): string[] {
  const [, start = '', glob = ''] = /^(\/~\/|~\/|\/)?(.*)$/s.exec(pattern) ?? [];
  const folder = start.includes('~') ? '~' : start || place.top;
  // A star also matches nothing, and `*.env` is written for `.env`.
  const usual = glob.replace(/^\*+(?=\.(env|ssh|aws|git|npmrc|netrc)\b)/, '').replace(/^\*\*\//, 'example/');
  const all = [usual, glob].flatMap((each) => intent.pathsFor({ folder, glob: each }, place));
  return [...new Set(all)];
}

const pathReader =
  (kind: 'read' | 'write'): Reader =>
  (pattern, _, place) => {
    const usual = pattern.startsWith('../') ? { meant: [pattern] } : intent.path(pattern, place);
    const { meant, reason } = intent.mend({ meant: usual.meant }, PATH_MISTAKES, place);
    return {
      groups: meant.map((each) => pathsFor(each, place).map((subject) => ({ kind, subject }))),
      exactly: meant.map((each) => each.replace('/~/', '~/')),
      // From the top, a path outside the project starts with `../`.
      meant: meant.map((each) => each.replace(/^\/(~\/)?/, '*/')),
      reason: reason ?? (usual.reason && 'A pattern is one path, in which only * and ? are special.'),
    };
  };

const readOutside: Reader = (pattern, _, place) => {
  const text = pattern.replace(/^\$HOME(?=\/|$)/, '~');
  const whole = /^\*+$/.test(text) ? '~/example/*' : text.replace(/(?<!\*)\/?$/, '/*');
  const groups = [
    pathsFor(whole.replace(/^\*+\//, '~/'), place).map((subject) => ({ kind: 'read' as const, subject })),
  ];
  if (!/^[~/*]/.test(text))
    return { groups: [], reason: 'It is matched against the absolute path of a folder outside the project.' };
  if (text.endsWith('*')) return { groups };
  // The name of a file is no part of what is matched.
  if (/[^/]\.\w+$|rc$/.test(text))
    return {
      groups: [pathsFor(text, place).map((subject) => ({ kind: 'read', subject }))],
      reason: "It is matched against a folder and a closing /*, and never against a file's name.",
    };
  return { groups, meant: [whole], reason: 'It is matched against a folder and a closing /*.' };
};

const nameReader =
  (kind: 'skill' | 'agent'): Reader =>
  (pattern, _, { names }) => ({
    groups: [names[kind].filter((name) => matches(pattern, name)).map((subject) => ({ kind, subject }))],
  });

const readAddress: Reader = (pattern) => {
  const host = /^[^/]*\/\/([^/]+)/.exec(pattern)?.[1] ?? pattern.replace(/^\*(?=\w)|(?<=\w)\/?\*$/g, '');
  return { groups: [[{ kind: 'fetch', subject: intent.addressFor(host) }]] };
};

const READERS: Record<string, Reader> = {
  bash: readCommand,
  edit: pathReader('write'),
  read: pathReader('read'),
  webfetch: readAddress,
  external_directory: readOutside,
  task: nameReader('agent'),
  skill: nameReader('skill'),
};

/** Names of tools, here or on other agents, that are the name of no permission. */
const MEANT_FOR: Record<string, string> = {
  shell: 'bash',
  write: 'edit',
  patch: 'edit',
  applypatch: 'edit',
  multiedit: 'edit',
  fetch: 'webfetch',
};

/** The permission that was meant, if this is another name for one. */
export function permissionMeant(tool: string): string | undefined {
  const meant = intent.nameLike(tool, [...Object.keys(READERS), ...Object.keys(MEANT_FOR)]);
  return meant === undefined || tool.includes('*') || Object.hasOwn(READERS, tool)
    ? undefined
    : (MEANT_FOR[meant] ?? meant);
}

/** Nothing if harn has no attempt for this tool. */
export function meaningOf(
  tool: string,
  pattern: string,
  decision: PolicyDecision,
  place: Named,
): Meaning | undefined {
  const own = Object.entries(READERS).flatMap(([name, read]) =>
    matches(tool, name) ? read(pattern, decision, place) : [],
  );
  const ofServers = place.names.mcp.flatMap((server): RuleExample[] => {
    const start = mcpName(server, '');
    if (matches(tool, `${start}*`)) return [{ kind: 'mcp', subject: server }];
    return tool.startsWith(start) ? [{ kind: 'mcp', subject: `${server}/${tool.slice(start.length)}` }] : [];
  });
  if (own.length === 1 && ofServers.length === 0) return own[0];
  const examples = [...own.flatMap(({ groups }) => groups.flat()), ...ofServers];
  return examples.length > 0 ? { groups: [examples] } : undefined;
}
