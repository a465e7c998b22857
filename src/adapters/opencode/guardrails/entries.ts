// The permission maps as the CLI reads them: one list, in which the last match wins.
import { dirname, relative } from 'node:path';
import type { KeyPath, PolicyDecision, RuleExample, SetupFile } from '../../../sdk/index.js';
import { json, paths } from '../../../sdk/kit/index.js';
import { mcpName } from '../redirect.js';
import { type Layer, layersOf, objectOr, type Place } from './layers.js';

export interface Entry {
  source: SetupFile;
  /** Where its decision stands. */
  path: KeyPath;
  agent?: string;
  tool: string;
  /** Absent where one decision stands for the whole tool. */
  pattern?: string;
  decision: PolicyDecision;
  /** It stands under `tools`, as true or false. */
  isSwitch?: boolean;
  /** What takes its place when the maps are merged. */
  replacedBy?: Entry;
}

export interface Permissions {
  all: Entry[];
  /** The entry that decides, unless the CLI's default does. */
  decide(example: RuleExample): Entry | undefined;
  /** The entries that bind an agent, in order. */
  of(agent: string): Entry[];
}

export const STRICTNESS: Record<PolicyDecision, number> = { allow: 0, ask: 1, deny: 2 };

export const isDecision = (value: unknown): value is PolicyDecision =>
  typeof value === 'string' && Object.hasOwn(STRICTNESS, value);

/** `*` is any text and `?` any character. A closing ` *` may also match nothing. */
export function matches(pattern: string, text: string): boolean {
  if (pattern.endsWith(' *') && matches(pattern.slice(0, -2), text)) return true;
  const [wanted, given] = [pattern, text].map((each) => each.replaceAll('\\', '/')) as [string, string];
  // From left to right, since a regular expression could take minutes.
  let [at, place, star, mark] = [0, 0, -1, 0];
  while (place < given.length) {
    if (wanted[at] === '*') [star, mark] = [at++, place];
    else if (wanted[at] === '?' || wanted[at] === given[place]) [at, place] = [at + 1, place + 1];
    else if (star < 0) return false;
    else [at, place] = [star + 1, ++mark];
  }
  return /^\**$/.test(wanted.slice(at));
}

function switchesIn({ source, path, fields, agent }: Layer): Entry[] {
  return Object.entries(objectOr(fields.tools)).map(([name, isOn]) => ({
    source,
    agent,
    path: [...path, 'tools', name],
    tool: /^(write|patch)$/.test(name) ? 'edit' : name,
    decision: isOn ? 'allow' : 'deny',
    isSwitch: true,
  }));
}

function rulesIn({ source, path, fields: { permission }, agent }: Layer): Entry[] {
  const at = (keys: string[], decision: unknown): Entry[] => {
    const [tool = '*', pattern] = keys;
    if (isDecision(decision))
      return [{ source, agent, path: [...path, 'permission', ...keys], tool, pattern, decision }];
    return json.isObject(decision) && keys.length < 2
      ? Object.entries(decision).flatMap(([key, value]) => at([...keys, key], value))
      : [];
  };
  return at([], permission);
}

/** A key that comes again keeps its first place. A map and a single decision do not merge: the later one stays. */
function merge(entries: readonly Entry[]): Entry[] {
  const byTool = new Map<string, Entry[]>();
  for (const entry of entries) {
    const earlier = byTool.get(entry.tool) ?? [];
    const replaced = earlier.filter(
      ({ pattern }) => pattern === entry.pattern || pattern === undefined || entry.pattern === undefined,
    );
    for (const each of replaced) each.replacedBy = entry;
    const merged = [...earlier.map((each) => (each.replacedBy ? entry : each)), entry];
    byTool.set(entry.tool, [...new Set(merged)]);
  }
  return [...byTool.values()].flat();
}

/** What the CLI asks its rules about a call: each a permission, and the text that patterns are matched against. */
function questionsOf({ kind, subject }: RuleExample, { host, top }: Place): [string, string][] {
  if (kind === 'run') return [['bash', subject]];
  if (kind === 'fetch') return [['webfetch', subject]];
  if (kind === 'skill') return [['skill', subject]];
  if (kind === 'agent') return [['task', agentNamed(subject)]];
  if (kind === 'mcp')
    return [[mcpName(subject.replace(/\/.*/, ''), /\/(.*)/.exec(subject)?.[1] ?? '*'), '*']];
  const path = withHome(subject, host.home);
  const own: [string, string] = [kind === 'read' ? 'read' : 'edit', relative(top, path)];
  return paths.isWithin(path, [top]) ? [own] : [['external_directory', `${dirname(path)}/*`], own];
}

const withHome = (text: string, home: string): string => text.replace(/^(~(?=\/|$)|\$HOME)/, () => home);

const agentNamed = (name: string): string => (name === 'default' ? 'general' : name);

export function readPermissions(place: Place): Permissions {
  const general = [
    ...place.configs.flatMap(switchesIn),
    ...[...place.ignores, ...place.configs].flatMap(rulesIn),
  ];
  const own = [...new Set(place.agents.map(({ agent }) => agent))].map(
    (name) =>
      [name, layersOf(place, name).flatMap((each) => [...switchesIn(each), ...rulesIn(each)])] as const,
  );
  const [shared, byAgent] = [merge(general), new Map(own.map(([name, list]) => [name, merge(list)]))];
  const of = (agent: string): Entry[] => [...shared, ...(byAgent.get(agent) ?? [])];
  return {
    all: [...general, ...own.flatMap(([, list]) => list)],
    of,
    decide(example) {
      const list = of(agentNamed(example.in ?? place.main));
      const winners = questionsOf(example, place).map(([name, text]) =>
        list.findLast(
          ({ tool, pattern = '*' }) =>
            matches(tool, name) && matches(withHome(pattern, place.host.home), text),
        ),
      );
      const [strictest] = winners
        .flatMap((each) => each ?? [])
        .sort((a, b) => STRICTNESS[b.decision] - STRICTNESS[a.decision]);
      // Outside the project it asks, unless a rule for that says otherwise.
      return winners[0] || strictest?.decision !== 'allow' ? strictest : undefined;
    },
  };
}
