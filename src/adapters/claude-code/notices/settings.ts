import { join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import type { Host, Notice, TurnRequest } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import { configFolder, parseStrictly, type Settings, settingsSchema } from '../settings.js';
import type { Setup } from './replies.js';

const { isObject } = json;

const ignored = (message: string): Notice => ({ code: 'settings_ignored', message });

const rulesOf = ({ permissions: lists }: Settings): string[] =>
  lists ? [...lists.deny, ...lists.ask, ...lists.allow] : [];
const eventsOf = ({ hooks = {} }: Settings): string[] =>
  Object.keys(hooks).filter((event) => Array.isArray(hooks[event]) && hooks[event].length > 0);

/** What the CLI dropped of the operator's settings. It reports a void file; the rest shows only by comparison. */
export function settingsNotices(setup: Setup, request: TurnRequest, host: Host): Notice[] {
  const reported = setup.errors.map(({ file = '--settings', path, message }) =>
    ignored(`Claude Code ignores ${file}, or part of it: ${path ? `${path}: ` : ''}${message}`),
  );
  const faulty = setup.errors.flatMap(({ file }) => (file ? host.realPath(file) : []));
  const compared = Object.entries(filesToLoad(request, host))
    .filter(([, path]) => !faulty.includes(host.realPath(path)))
    .flatMap(([source, path]) => [...fileNotices(path, setup, host), ...unusedRules(source, path, setup)]);
  return [...reported, ...compared];
}

/** By the CLI's name for each source. */
function filesToLoad({ hermetic, vendorArgs = [] }: TurnRequest, host: Host): Record<string, string> {
  if (hermetic || vendorArgs.some((arg) => /^--(setting-sources|safe-mode|bare|restricted)/.test(arg)))
    return {};
  return {
    userSettings: join(configFolder(host), 'settings.json'),
    projectSettings: join(host.cwd, '.claude', 'settings.json'),
    localSettings: join(host.cwd, '.claude', 'settings.local.json'),
  };
}

function fileNotices(path: string, { sources, state }: Setup, host: Host): Notice[] {
  const content = parseStrictly(host.readFile(path));
  if (!isObject(content)) return [ignored(`Claude Code ignores ${path}: it is not a valid JSON object.`)];
  const written = settingsSchema.parse(content);
  const missing = (listIn: (settings: Settings) => string[]): string[] =>
    listIn(written).filter((entry) => sources?.every(({ settings }) => !listIn(settings).includes(entry)));
  // A build that cannot list its rules is older than those in which this was seen.
  const idle = state ? idleWriteRules(written) : [];
  return [
    ...missing(rulesOf).map((rule) => `Claude Code dropped the rule "${rule}" in ${path}.`),
    ...missing(eventsOf).map((event) => `Claude Code dropped the hooks for "${event}" in ${path}.`),
    ...idle.map((rule) => `The rule "${rule}" in ${path} matches nothing. Write "${asEdit(rule)}".`),
    ...[
      ...misspelt(content, ['permissions', 'hooks', 'sandbox']),
      ...misspelt(content.permissions, ['allow', 'deny', 'ask', 'defaultMode']),
    ].map(([key, meant]) => `Claude Code ignores the key "${key}" in ${path}. Did you mean "${meant}"?`),
  ].map(ignored);
}

const asEdit = (rule: string): string => rule.replace('Write', 'Edit');

/** Only `Edit` takes a path. A `Write` rule beside its `Edit` twin loses nothing. */
function idleWriteRules({ permissions }: Settings): string[] {
  return [permissions?.deny, permissions?.ask, permissions?.allow].flatMap((list = []) =>
    list.filter((rule) => /^Write\((?!\*\)).+\)$/.test(rule) && !list.includes(asEdit(rule))),
  );
}

/** Each release adds keys, so an unknown one counts only when it is a slip away from one that holds a guard. */
function misspelt(object: unknown, guards: string[]): [key: string, meant: string][] {
  return Object.keys(isObject(object) ? object : {}).flatMap((key) =>
    guards
      .filter((meant) => key !== meant && /^[a-z]/i.test(key))
      .filter((meant) => distance(key.toLowerCase(), meant.toLowerCase()) <= (meant.length > 7 ? 2 : 1))
      .map((meant): [string, string] => [key, meant]),
  );
}

/** Rules that were loaded and are still not in force. */
function unusedRules(source: string, path: string, { sources, state }: Setup): Notice[] {
  const loaded = sources?.find((each) => each.source === source)?.settings;
  if (!loaded || !state) return [];
  if (state.managedOnly) {
    const message = `Claude Code ignores the rules in ${path}: managed settings allow only their own.`;
    return rulesOf(loaded).length > 0 ? [{ code: 'rules_ignored', message }] : [];
  }
  const isInForce = state.rules.some((rule) => rule.source === source && rule.behavior === 'allow');
  if (source === 'userSettings' || isInForce || !loaded.permissions?.allow.length) return [];
  const message = `Claude Code ignores the allow rules in ${path}: the folder is not trusted. To trust it, run claude there once.`;
  return [{ code: 'workspace_untrusted', message }];
}
