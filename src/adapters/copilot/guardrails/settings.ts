import type { Host, SetupFile, SetupPart, SetupRule } from '../../../sdk/index.js';
import { intent, parts, paths, setup } from '../../../sdk/kit/index.js';
import { withFault } from './hook-files.js';
import { readHooks } from './hooks.js';
import { type Found, isOwn, jsonFault, misspelt, objectOr, type Place, textsIn } from './parts.js';

/** Later ones win. */
const FILES = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.github/copilot/settings.json',
  '.github/copilot/settings.local.json',
];

const LISTS = `deniedUrls disabledMcpServers disabledSkills hookDirectories agentDirectories skillDirectories
  instructionDirectories companyAnnouncements`.split(/\s+/);
/** All that a repository may set, as `copilot config --repo` lists it (1.0.102). */
const KEYS = [
  ...LISTS,
  ...`hooks disableAllHooks autoTier contextTier effortLevel enabledPlugins extraKnownMarketplaces includeCoAuthoredBy
  mergeStrategy model modelProviderId respectGitignore`.split(/\s+/),
];
const READ = ['hooks', 'disableAllHooks', 'hookDirectories', 'deniedUrls', 'disabledMcpServers'];

export const rootOf = (host: Host, top?: string): string =>
  paths
    .upwards(host.cwd)
    .find(
      (folder) =>
        (top === undefined || paths.isWithin(folder, [top])) && host.listFolder(folder).includes('.git'),
    ) ?? host.cwd;

export const findSettings = (host: Host, root: string): SetupFile[] =>
  setup.find(host, [root], FILES).map(setup.open);

export const listed = (settings: readonly SetupFile[], key: string): string[] =>
  settings.flatMap((source) => textsIn(parts.valueAt(source, [key])));

/** One invalid value or hook is enough for Copilot to drop a settings file. */
export function faultOf(source: SetupFile, place: Place): SetupPart | undefined {
  const values = objectOr(source.value);
  const key = LISTS.find((name) => name in values && !Array.isArray(values[name]));
  const drops = 'Copilot drops the whole file in silence';
  const {
    misshapen,
    invalid: [hook],
  } = readHooks({ source, place, servers: [] });
  const ofHook = hook &&
    typeof hook.outcome !== 'string' && {
      ...hook,
      outcome: {
        ...hook.outcome,
        reason: `${drops}, for the hook in line ${hook.line}. ${hook.outcome.reason}`,
      },
    };
  const ofKey =
    key &&
    parts.partAt(source, [key], `the key ${key}`, { reason: `${drops}, since "${key}" is not a list.` });
  return jsonFault(source) ?? misshapen ?? (ofKey || ofHook || undefined);
}

export function readSettings(source: SetupFile, place: Place, servers: readonly string[]): Found {
  const found = withFault(source, readHooks({ source, place, servers }), faultOf(source, place), place);
  const rules = deniedUrls(source);
  return { ...found, rules, others: [...(found.others ?? []), ...otherKeys(source, place)] };
}

const NO_RULES = 'Copilot takes no rules from a project: only a hook can refuse a call.';

function otherKeys(source: SetupFile, place: Place): SetupPart[] {
  const keys = Object.keys(objectOr(source.value)).filter(
    (key) => !READ.includes(key) && !parts.isComment(key),
  );
  const partOf = (key: string, outcome: SetupPart['outcome']): SetupPart =>
    parts.partAt(source, [key], `the key ${key}`, outcome);
  const known = keys.filter((key) => KEYS.includes(key));
  const untried = parts.grouped(
    'other settings',
    known.map((name) => ({ file: source.file, line: source.lineOf([name]), name })),
    'harn has no test for them',
  );
  if (!isOwn(source.file, place))
    return [...untried, ...(keys.includes('permissions') ? [partOf('permissions', NO_RULES)] : [])];
  const ignored = keys
    .filter((key) => !known.includes(key) && key !== 'version')
    .map((key) =>
      partOf(
        key,
        key === 'permissions'
          ? { reason: NO_RULES }
          : misspelt(source, [key], KEYS, "Copilot ignores it in a project's settings."),
      ),
    );
  return [...untried, ...ignored];
}

/** Online, it also refuses every address of this machine, so a listener here cannot stand in for a host (1.0.102). */
export const UNTRIED_FETCH =
  "Copilot's web tool looks a host up by itself, which harn could not hold back. So harn runs it offline, without that tool.";

const hostOf = (pattern: string): string => pattern.replace(/^\w+:\/\/|[:/].*$/g, '');

const deniedUrls = (source: SetupFile): SetupRule[] =>
  textsIn(parts.valueAt(source, ['deniedUrls'])).map((text, at) => ({
    file: source.file,
    line: source.lineOf(['deniedUrls', at]),
    text,
    decision: 'deny',
    ...(/^(\w+:\/\/)?[^/]+\/?$/.test(text)
      ? {
          example: { kind: 'fetch', subject: intent.addressFor(hostOf(text)) },
          patterns: [{ kind: 'fetch', pattern: hostOf(text) }],
          untried: UNTRIED_FETCH,
        }
      : { example: 'It names a page, and harn tries only whole hosts.' }),
  }));
