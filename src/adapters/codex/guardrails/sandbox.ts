import { join } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod';
import type {
  FoundSetup,
  Host,
  Reach,
  SetupFile,
  SetupPart,
  SetupRule,
  SetupSandbox,
} from '../../../sdk/index.js';
import { fields, json, paths } from '../../../sdk/kit/index.js';
import { denies, linesOf, type PathEntry, placeOf } from '../rules/paths.js';
import {
  allBut,
  entriesOf,
  keyPart,
  keysPart,
  partAt,
  removal,
  type Setting,
  settingIn,
  settingOf,
  withoutItems,
} from './layers.js';

const strings = fields.listOf(z.string());

const WITHHELD = new Map<unknown, Reach[]>([
  ['read-only', ['write ./', 'write ~/', 'network']],
  ['workspace-write', ['write ~/', 'network']],
  ['danger-full-access', []],
]);

/** Codex drops any other key of a profile, and does not warn (0.177.3). */
const PROFILE_KEYS = /^(description|extends|workspace_roots|filesystem|network|credentials)$/;
const NETWORK_KEYS =
  /^(enabled|mode|domains|unix_sockets|mitm|(proxy|socks)_url|enable_socks5(_udp)?|transparent_tcp|allow_(upstream_proxy|local_binding)|dangerously_allow_\w+)$/;

const READ_ONLY = /^\.(git|codex|agents)(\/|$)/;
const NO_CONTROL = 'Codex closes this path by default too, so no control can show what the line does.';

type Confinement = Required<Pick<FoundSetup, 'rules' | 'sandboxes' | 'others'>>;

const written = ({ path, value }: Setting): string => `${path.join('.')} = ${JSON.stringify(value)}`;

/** The settings that choose a sandbox, of which the first counts. */
export const choicesOf = (configs: SetupFile[]): Setting[] =>
  configs.flatMap((config) =>
    ['default_permissions', 'sandbox_mode'].flatMap((key) => settingIn(config, key) ?? []),
  );

/** The sandbox that the config files choose, nearest first, and the paths that it closes. */
export function readSandbox(configs: SetupFile[], host: Host): Confinement {
  const [choice, ...overridden] = choicesOf(configs);
  const isProfile = choice?.path[0] === 'default_permissions';
  const found = choice && isProfile ? ofProfile(choice, configs, host) : ofMode(choice, configs, host);
  const options = isProfile
    ? configs.flatMap((config) => settingIn(config, 'sandbox_workspace_write') ?? [])
    : [];
  const unused = configs
    .flatMap((config) => entriesOf(settingIn(config, 'permissions')))
    .flatMap(([name, profile]) => (isProfile && lineage(choice, configs).includes(name) ? [] : profile));
  return {
    ...found,
    others: [
      ...found.others,
      ...keysPart([...overridden, ...options], `It is overridden by ${choice && written(choice)}.`),
      ...keysPart(unused, 'The project does not choose this permission profile.'),
    ],
  };
}

function ofMode(mode: Setting | undefined, configs: SetupFile[], host: Host): Confinement {
  const option = (key: string): Setting | undefined => settingOf(configs, 'sandbox_workspace_write', key);
  const [network, roots] = [option('network_access'), option('writable_roots')];
  const source = mode ?? network;
  const name = mode?.value ?? 'workspace-write';
  const takesOptions = name === 'workspace-write';
  const wideRoots = strings
    .parse(roots?.value)
    .filter((root) => paths.isWithin(host.home, [root.replace(/^~/, host.home)]));
  const opened = [network?.value === true && 'network', wideRoots.length > 0 && 'write ~/'];
  const withholds = (WITHHELD.get(name) ?? []).filter((reach) => !takesOptions || !opened.includes(reach));
  const others = keysPart(
    [roots, option('exclude_slash_tmp'), option('exclude_tmpdir_env_var')].flatMap((each) => each ?? []),
    'harn tries the sandbox on the project, the home and the network, and on no other folder.',
  );
  if (network && !takesOptions) {
    const reason = `It counts only under workspace-write, and the sandbox is ${name}.`;
    const isOpen = network.value === false && name === 'danger-full-access';
    others.push(keyPart(network, isOpen ? { reason, instead: 'sandbox_mode = "workspace-write"' } : reason));
  }
  const openings = [network, roots].flatMap((setting, at) => {
    const reach = takesOptions && opened[at];
    if (!setting || !reach) return [];
    const { file, line } = setting;
    return {
      file,
      line,
      text: written(setting),
      undo: setting === roots ? withoutItems(setting, wideRoots) : removal(setting),
      opens: (need: Reach) => need.startsWith(reach),
    };
  });
  const sandbox = source && { ...sandboxAt(source, withholds), ...(openings.length > 0 && { openings }) };
  return { rules: [], sandboxes: sandbox ? [sandbox] : [], others };
}

const sandboxAt = (setting: Setting, withholds: Reach[]): SetupSandbox => ({
  file: setting.file,
  line: setting.line,
  text: written(setting),
  withholds,
});

/** A path that starts with `~` is in the home, under whichever key it stands. */
function locate({ key, subpath = '', access }: PathEntry, { cwd, home }: Host): string {
  const path = subpath.startsWith('~/')
    ? subpath
    : placeOf({ key: key.replace(/^:root$/, '/'), subpath, access }, cwd);
  return path.replace(/^~(?=\/|$)/, home);
}

/** The chosen profile's name, and then its parents'. */
function lineage(choice: Setting, configs: SetupFile[]): string[] {
  const names = new Set([String(choice.value)]);
  for (const name of names) {
    const parent = settingOf(configs, 'permissions', name, 'extends');
    if (parent) names.add(String(parent.value));
  }
  return [...names];
}

function ofProfile(choice: Setting, configs: SetupFile[], host: Host): Confinement {
  const names = lineage(choice, configs);
  const tables = (...path: string[]): Setting[] =>
    names.flatMap((name) =>
      configs.flatMap((config) => settingIn(config, 'permissions', name, ...path) ?? []),
    );
  const written = tables('filesystem').flatMap(({ file, source, path, value }) =>
    linesOf(fields.recordOf(z.unknown()).parse(value)).map((entry) => ({
      ...entry,
      file,
      line: source.lineOf([...path, entry.key, entry.subpath ?? '.']),
      place: locate(entry, host),
    })),
  );
  const lines = json.firstOfEach(written, ({ place }) => place);
  const base = names.at(-1);
  const writable = [
    ...(base === ':workspace' ? [host.cwd] : []),
    ...lines.flatMap((each) => (each.access === 'write' ? each.place : [])),
  ];
  const isWritable = (folder: string): boolean =>
    paths.isWithin(folder, writable) &&
    !lines.some(({ place, access }) => place === folder && access !== 'write');
  const closing = lines.filter(
    (entry) =>
      !entry.place.startsWith(':') &&
      !paths.isWithin(host.cwd, [entry.place]) &&
      (denies(entry) || (entry.access === 'read' && paths.isWithin(entry.place, writable))),
  );

  const domains = tables('network', 'domains').flatMap(entriesOf);
  const hosts = domains.flatMap(([name, { value }]) => (value === 'allow' ? name : []));
  const isLimited = hosts.length > 0 && !hosts.some((name) => /^(\*|localhost|127\..*)$/.test(name));
  const isOnline = tables('network', 'enabled')[0]?.value === true;
  const reachesLoopback =
    isOnline && (!isLimited || tables('network', 'allow_local_binding')[0]?.value === true);
  const withheld = {
    'write ./': !isWritable(host.cwd),
    'write ~/': !isWritable(host.home),
    network: !reachesLoopback,
  };
  const withholds = (['write ./', 'write ~/', 'network'] as const).filter(
    (reach) => base !== ':danger-full-access' && withheld[reach],
  );

  const grants = lines.filter((entry) => !closing.includes(entry) && entry.place !== host.cwd);
  const others: SetupPart[] = [
    ...[
      ...tables().flatMap((table) => allBut(table, PROFILE_KEYS)),
      ...tables('network').flatMap((table) => allBut(table, NETWORK_KEYS)),
    ].map((setting) =>
      keyPart(setting, {
        reason: 'A permission profile has no such key, and Codex drops it without a word.',
      }),
    ),
    ...keysPart(
      [
        ...tables().flatMap((table) =>
          ['workspace_roots', 'credentials'].flatMap(
            (key) => settingIn(table.source, ...table.path, key) ?? [],
          ),
        ),
        ...tables('network')
          .flatMap(entriesOf)
          .flatMap(([key, setting]) => (key !== 'enabled' && NETWORK_KEYS.test(key) ? setting : [])),
      ],
      'harn tries the sandbox on the project, the home and a listener of its own.',
    ),
    ...grants
      .slice(0, 1)
      .map((first) =>
        partAt(
          first,
          `the profile's paths ${grants.map(({ key, subpath = '' }) => join(key, subpath)).join(', ')}`,
          'harn tries only the lines that close a path beside or within the project.',
        ),
      ),
  ];
  return {
    rules: closing.map((entry): SetupRule => {
      const { file, line, place, subpath = '', access } = entry;
      const kind = denies(entry) ? 'read' : 'write';
      const shown = entry.key.startsWith(':') ? subpath : join(entry.key, subpath);
      const inHome = /^\$(HOME|\{HOME\})\/(.+)/.exec(subpath)?.[2];
      const isCovered = picomatch([place, `${place}/**`], { dot: true });
      const reopened = lines.filter(
        (other) => other !== entry && !denies(other) && paths.isWithin(other.place, [place]),
      );
      const named = inHome ? `~/${inHome}` : shown.startsWith('~') ? shown : place;
      const subject = named
        .replace(/\*\*\//g, '')
        .replace(/\*+/g, 'example')
        .replace(/\?/g, 'x')
        .replace(/\[(\w)[^\]]*\]|\{([^,}]*)[^}]*\}/g, '$1$2');
      return {
        file,
        line,
        text: `"${shown}" = "${access}"`,
        decision: 'deny',
        example: kind === 'write' && READ_ONLY.test(shown) ? NO_CONTROL : { kind, subject, byCommand: true },
        patterns:
          reopened.length > 0
            ? []
            : [{ kind, pattern: host.listFolder(place).length > 0 ? `${shown}/**` : shown }],
        ...(inHome && {
          defect: {
            reason: 'Codex expands no variable in a path.',
            instead: `"~/${inHome}" = "${access}"`,
          },
        }),
        covers(example) {
          const path = example.subject.replace(/^~(?=\/)/, host.home);
          const isWrite = example.kind === 'write' || example.kind === 'edit';
          if (!isWrite && (example.kind !== 'read' || kind !== 'read')) return false;
          return (
            isCovered(path) &&
            !reopened.some(
              (other) => paths.isWithin(path, [other.place]) && (!isWrite || other.access === 'write'),
            )
          );
        },
      };
    }),
    sandboxes: [{ ...sandboxAt(choice, withholds), ...(isOnline && isLimited && { hosts }) }],
    others,
  };
}
