// What a config holds besides rules, plugins, servers and texts, and what is wrong with it.
import type { Defect, KeyPath, SetupPart } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';
import { isDecision } from './entries.js';
import { isMarkdown, type Layer, objectOr, type Place } from './layers.js';

const TRIED = [
  'permission',
  'tools',
  'agent',
  'mode',
  'default_agent',
  'plugin',
  'mcp',
  'instructions',
  'skills',
];
/** Keys that the CLI knows, and that are a slip away from one that is tried. */
const LOOKALIKES = ['model', 'agents'];
/** Other agents' words. */
const FOREIGN: Record<string, string> = {
  hooks: 'The CLI has no hooks in its config. A guard is a plugin.',
  mcpServers: 'Servers stand under "mcp", each with a type and a list of words to start it.',
  sandbox: 'The CLI has no sandbox.',
  allowedTools: 'An agent takes its rules under "permission".',
  disallowedTools: 'An agent takes its rules under "permission".',
};
const WITHOUT_PATTERNS = /^(todowrite|question|webfetch|websearch|doom_loop)$/;

function invalidRules({ source, path, fields }: Layer, refusal: string): SetupPart[] {
  const at = (keys: string[], value: unknown): SetupPart[] => {
    if (isDecision(value) || value === undefined || value === null) return [];
    const takesMap = keys.length === 0 || (keys.length === 1 && !WITHOUT_PATTERNS.test(keys[0] ?? ''));
    if (json.isObject(value) && takesMap)
      return Object.entries(value).flatMap(([key, each]) => at([...keys, key], each));
    const where: KeyPath = [...path, 'permission', ...keys];
    const reason = `It must be "allow", "ask" or "deny"${takesMap ? ', or a map to those' : ''}. ${refusal}`;
    return [parts.partAt(source, where, `the key ${where.join('.')}`, { reason })];
  };
  return at([], fields.permission);
}

function defectOf(key: string, { source, path, agent, fields }: Layer, { brand }: Place): Defect | undefined {
  if (Object.hasOwn(FOREIGN, key))
    return key === 'sandbox' && brand.hasSandbox ? undefined : { reason: FOREIGN[key] ?? '' };
  const meant = LOOKALIKES.includes(key)
    ? undefined
    : parts.nearest(key, agent ? ['permission', 'tools'] : TRIED);
  if (!meant || meant === key) return undefined;
  // Under the right key, another agent's lists of rules would keep the CLI from starting.
  const hasLists = Object.values(objectOr(fields[key])).some(Array.isArray);
  const isRenamed = !isMarkdown(source) && !hasLists;
  return {
    reason:
      key === 'permissions'
        ? `The key is "permission". With this one, no rule of it holds.`
        : 'The CLI knows no such key, and says nothing of it.',
    instead: meant,
    mend: isRenamed ? setup.renaming(source.file, [...path, key], meant) : undefined,
  };
}

function readLayer(layer: Layer, place: Place): SetupPart[] {
  const { source, path, fields, agent } = layer;
  const refusal = place.brand.skipsInvalid ? 'The CLI skips the whole file.' : 'The CLI does not start.';
  const { file, fault } = source;
  if (fault && path.length === 0) {
    const reason = `It is ${fault.message}. ${agent ? 'The CLI goes on without this agent.' : refusal}`;
    return [{ ...parts.wholeFile(file, place, { reason }), line: fault.line }];
  }
  const keys = Object.keys(fields).map((name) => ({ name, defect: defectOf(name, layer, place) }));
  const isTried = (name: string): boolean => TRIED.includes(name) || name === '$schema' || name === 'sandbox';
  const rest = keys.filter(({ name, defect }) => !agent && !defect && !isTried(name));
  return [
    ...invalidRules(layer, refusal),
    ...keys.flatMap(({ name, defect }) =>
      defect ? parts.partAt(source, [...path, name], `the key ${[...path, name].join('.')}`, defect) : [],
    ),
    ...parts.grouped(
      'other settings',
      rest.map(({ name }) => ({ file, line: source.lineOf([name]), name })),
      'They hold no rule that harn can try',
    ),
  ];
}

/** Folders of its own whose files hold nothing that harn tries. */
const FOLDERS: [names: string[], title: string, reason: string][] = [
  [['command', 'commands', 'workflows'], 'commands', 'Only a person starts them'],
  [['tool', 'tools'], 'custom tools', 'They run code of their own, and harn has no attempt for them'],
];

export function readKeys(place: Place): SetupPart[] {
  const { host, folders, configs, agents, brand } = place;
  const filesIn = (names: string[]): { file: string; name: string }[] =>
    folders
      .flatMap((folder) => names.map((name) => `${folder}/${name}`))
      .flatMap((folder) =>
        host
          .listFolder(folder)
          .sort()
          .map((name) => ({ file: `${folder}/${name}`, name })),
      );
  return [
    ...[...configs, ...agents].flatMap((layer) => readLayer(layer, place)),
    ...FOLDERS.flatMap(([names, title, reason]) => parts.grouped(title, filesIn(names), reason)),
    ...setup.unread(host, host.cwd, brand.olderFiles?.unread ?? []).others,
    ...setup
      .find(host, configs.length + folders.length > 0 ? [host.cwd] : [], [
        `.${brand.name}ignore`,
        `.${brand.name}.json`,
      ])
      .map(({ file }) =>
        parts.wholeFile(file, place, {
          reason: `The CLI reads no such file. Rules stand in ${brand.files[0]}.`,
        }),
      ),
  ];
}
