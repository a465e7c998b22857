// Writes what `sandbox.ts` reads: the sandbox's settings, and the lines of a permission profile.
import { join } from 'node:path';
import * as z from 'zod';
import type { FixPlace, KeyPath, SetupChange, SetupFile, SetupText } from '../../../sdk/index.js';
import { fields, setup } from '../../../sdk/kit/index.js';
import { entriesOf, type Setting, settingIn, settingOf } from './layers.js';
import { choicesOf } from './sandbox.js';

const NAME = 'project';
const ROOTS = /^:(workspace|project)_roots$/;

/** A commit must write to .git. What git would later run for a person stays closed. */
const FOR_COMMITS = Object.entries({ '.git': 'write', '.git/hooks': 'read', '.git/config': 'read' });

const COSTS_OF_DENYING = [
  'No command can read a denied file, so neither can a test that loads one.',
  'With a path denied, a command stays off the network even if you approve it. Run installs and pushes yourself.',
];

const TEMPORARY = { exclude_slash_tmp: ':slash_tmp', exclude_tmpdir_env_var: ':tmpdir' };

export const TRUST = ['Codex loads .codex only in a project that is trusted.'];

const configsOf = ({ host, top }: FixPlace): SetupFile[] =>
  setup.find(host, setup.folders(host, top), ['.codex/config.toml']).map(setup.open);

const setAll = (source: SetupText, entries: [KeyPath, unknown][]): string =>
  entries.reduce((text, [path, value]) => setup.set({ ...source, text }, path, value), source.text);

/** The config that chooses the sandbox, or would. */
const fileOf = (place: FixPlace): string =>
  choicesOf(configsOf(place))[0]?.file ?? join(place.host.cwd, '.codex/config.toml');

export const setting = (place: FixPlace, path: KeyPath, value: unknown, costs: string[] = []): SetupChange =>
  setup.change(
    settingOf(configsOf(place), ...path)?.file ?? fileOf(place),
    `set ${path.join('.')} = ${JSON.stringify(value)}`,
    (source) => setup.set(source, path, value),
    { costs, requires: TRUST },
  );

/** A profile in the place of a mode keeps what the mode's options opened. */
function withProfile(source: SetupText, name: string, others: SetupFile[]): string {
  const config = setup.open(source);
  const [choice] = choicesOf([config]);
  if (choice?.value === name) return source.text;
  const mode = String(choice?.value ?? 'workspace-write');
  const option = (key: string): unknown =>
    mode === 'workspace-write'
      ? settingOf(
          others.map((each) => (each.file === source.file ? config : each)),
          'sandbox_workspace_write',
          key,
        )?.value
      : undefined;
  const roots = fields.listOf(z.string()).parse(option('writable_roots'));
  const at = ['permissions', name];
  return setAll({ ...source, text: setup.rename(source, ['sandbox_mode'], 'default_permissions') }, [
    [['default_permissions'], name],
    [[...at, 'extends'], mode.includes('read-only') ? ':read-only' : ':workspace'],
    ...(option('network_access') === true
      ? [[[...at, 'network', 'enabled'], true] as [KeyPath, unknown]]
      : []),
    ...(mode.includes('full-access') ? FOR_COMMITS : []).map(([path, access]): [KeyPath, unknown] => [
      [...at, 'filesystem', ':workspace_roots', path],
      access,
    ]),
    ...Object.entries(TEMPORARY).flatMap(([key, name]): [KeyPath, unknown][] =>
      option(key) === true ? [[[...at, 'filesystem', name], 'read']] : [],
    ),
    ...roots.map((root): [KeyPath, unknown] => [[...at, 'filesystem', root], 'write']),
  ]);
}

/** The project's own permission profile, and the change that makes one if it has none. */
export function profileOf(place: FixPlace): { name: string; table?: Setting; changes: SetupChange[] } {
  const configs = configsOf(place);
  const [choice] = choicesOf(configs);
  const table =
    choice?.path[0] === 'default_permissions'
      ? settingOf(configs, 'permissions', String(choice.value))
      : undefined;
  if (table) return { name: String(choice?.value), table, changes: [] };
  const name = settingOf(configs, 'permissions', NAME) ? `${NAME}-guarded` : NAME;
  const costs = /full-access/.test(String(choice?.value))
    ? [
        'Commands run in a sandbox, which lets them write only in the project. One that needs the network, such as an install, must be let out of it.',
      ]
    : [];
  const requires = [...TRUST, 'A --sandbox flag takes the place of the permission profile.'];
  const edit = (source: SetupText): string => withProfile(source, name, configs);
  return {
    name,
    changes: [
      setup.change(fileOf(place), `choose a permission profile, "${name}"`, edit, { costs, requires }),
    ],
  };
}

/** Sets lines of the profile, after the change that makes one. A path that is denied stays so. */
function withLines(
  place: FixPlace,
  text: string,
  lines: [string, string][],
  costs: string[] = [],
): SetupChange[] {
  const { name, table, changes } = profileOf(place);
  const keys = entriesOf(table && settingIn(table.source, ...table.path, 'filesystem')).map(([key]) => key);
  const roots = keys.find((key) => ROOTS.test(key)) ?? ':workspace_roots';
  const holder = ['permissions', name, 'filesystem', roots];
  // One word for the whole project becomes the first line of its table.
  const asTable = (source: SetupText): SetupText => {
    const access = settingIn(setup.open(source), ...holder)?.value;
    return typeof access === 'string'
      ? { ...source, text: setup.set(source, holder, { '.': access }) }
      : source;
  };
  const edit = (source: SetupText): string =>
    setAll(
      asTable(source),
      lines
        .map(([path, access]): [KeyPath, unknown] => [
          ['permissions', name, 'filesystem', ...(/^[~/]/.test(path) ? [] : [roots]), path],
          access,
        ])
        .filter(([at]) => !/^(deny|none)$/.test(String(settingIn(setup.open(source), ...at)?.value))),
    );
  return [...changes, setup.change(table?.file ?? fileOf(place), text, edit, { costs, requires: TRUST })];
}

export const openGit = (place: FixPlace): SetupChange[] =>
  withLines(place, 'let commands write to .git, but not to its hooks and config', FOR_COMMITS);

/**
 * Keeps commands and patches from reading a path, or from writing to it. Codex closes a missing path of the project
 * with a placeholder that its processes take from each other, so that it may fail to start, or let a write through
 * (0.177.3). A pattern needs none, and a list of servers can be there empty.
 */
export function closePath(kind: 'read' | 'write', pattern: string, place: FixPlace): SetupChange[] | string {
  const { host } = place;
  const path = pattern.replace(/\/\*\*$/, '');
  if (path === '**') return 'A permission profile cannot close the whole project.';
  const isMissing = !/^[~/]|[*?[]/.test(path) && !setup.exists(host, path);
  const line = (key: string, access: string, costs?: string[]): SetupChange[] =>
    withLines(place, `set "${key}" = "${access}" in the profile`, [[key, access]], costs);
  if (kind === 'read') return line(isMissing ? `**/${pattern}` : path, 'deny', COSTS_OF_DENYING);
  if (/[*?[]/.test(path)) return 'Codex takes a wildcard in a path only to deny reading.';
  // Another CLI would load an empty list in place of the one in .github.
  if (isMissing && path === '.mcp.json' && !setup.exists(host, '.github/mcp.json'))
    return [
      ...line(path, 'read'),
      setup.change(
        join(host.cwd, path),
        'add it empty, since only a file that exists stays closed',
        ({ text }) => text || '{ "mcpServers": {} }\n',
      ),
    ];
  // A hidden folder is that of a setup, which this fix may be making.
  const isToCome = pattern.startsWith('.') && path !== pattern;
  return line(
    path,
    'read',
    isMissing && !isToCome ? [`While ${path} does not exist, Codex may fail to start. Create it.`] : [],
  );
}
