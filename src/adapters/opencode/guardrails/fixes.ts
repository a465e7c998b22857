import type {
  Fixes,
  KeyPath,
  PolicyDecision,
  RulePattern,
  SetupChange,
  SetupText,
} from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import type { Brand } from '../brand.js';
import { mcpName } from '../redirect.js';
import { insert, keysIn, putBefore, valueIn } from './edits.js';
import { isDecision, matches, readPermissions, STRICTNESS } from './entries.js';
import { isJson, objectOr, openPlace, type Place } from './layers.js';
import { withhold } from './sandbox.js';

interface Wanted {
  tool: string;
  /** Absent for the whole tool. */
  pattern?: string;
  decision: PolicyDecision;
}

/** A path is matched as it reads from the top, and a star crosses folders. */
function pathPatterns(glob: string, { host, top }: Place): string[] {
  const own = glob.replace(/^\.\//, '').replace(`${top}/`, '');
  if (/^~?\//.test(own)) return [own.replace(/^~?/, '*').replace(/\*\*\/?/g, '*')];
  const start =
    /^(\*|\.\.\/)/.test(own) || own !== glob.replace(/^\.\//, '') ? '' : `${host.cwd}/`.slice(top.length + 1);
  const rest = own
    .replace(/^\*\*\//, '')
    .replace(/\*\*\/?/g, '*')
    .replace(/\*+/g, '*');
  return own.startsWith('**/') && !rest.startsWith('*') ? [rest, `*/${rest}`] : [start + rest];
}

function spell({ kind, pattern }: RulePattern, place: Place): Omit<Wanted, 'decision'>[] {
  if (kind === 'run')
    return [{ tool: 'bash', pattern: pattern.replaceAll('* ', '*').replace(/(?<!\*)$/, ' *') }];
  // The key webfetch takes no patterns, and one with a wildcard does.
  if (kind === 'fetch')
    return [pattern === '*' ? { tool: 'webfetch' } : { tool: 'webfetch*', pattern: `*://${pattern}/*` }];
  if (kind === 'mcp') {
    const [server = '', tool = '*'] = pattern.split('/');
    return [{ tool: mcpName(server, tool) }];
  }
  return pathPatterns(pattern, place).map((each) => ({
    tool: kind === 'read' ? 'read' : 'edit',
    pattern: each,
  }));
}

/** Writes out a single decision as the map that it stands for. */
function asMap(source: SetupText, path: KeyPath): SetupText {
  const value = valueIn(source, path);
  return isDecision(value) ? { ...source, text: setup.set(source, path, { '*': value }) } : source;
}

/**
 * Whatever the order of the changes, `*` comes first, then what is allowed, what asks and what is denied. A rule goes
 * behind each looser one, so it may follow a stricter one of the project's, which is then moved behind it.
 */
function put(source: SetupText, path: KeyPath, key: string, decision: PolicyDecision): string {
  const entries = Object.entries(objectOr(valueIn(source, path)));
  const rank = (value: unknown): number => (isDecision(value) ? STRICTNESS[value] : -1);
  const old = valueIn(source, [...path, key]);
  if (rank(old) >= STRICTNESS[decision]) return source.text;
  if (old !== undefined) return setup.set(source, [...path, key], decision);
  const isBefore = ([name, value]: [string, unknown]): boolean =>
    name === '*' || (decision !== 'allow' && rank(value) <= STRICTNESS[decision]);
  const last = entries.findLastIndex(isBefore);
  const behindAllowed = entries.findIndex(([, value], at) => at > last && value !== 'allow');
  const at =
    key === '*' ? 0 : decision !== 'allow' ? last + 1 : behindAllowed < 0 ? entries.length : behindAllowed;
  const hidden = entries
    .slice(0, at)
    .filter(([name, value]) => rank(value) > STRICTNESS[decision] && name !== '*' && matches(key, name));
  const { file } = source;
  return hidden.reduce(
    (text, [name, value]) =>
      setup.set({ file, text: setup.remove({ file, text }, [...path, name]) }, [...path, name], value),
    insert(source, path, at, key, decision),
  );
}

function write(given: SetupText, root: KeyPath, { tool, pattern, decision }: Wanted): string {
  const whole = asMap(given, root);
  // A later rule that allows every tool would hide this one.
  const isHidden = valueIn(whole, [...root, '*']) === 'allow';
  const source = isHidden ? { ...whole, text: putBefore(whole, root, '*', tool) } : whole;
  const old = valueIn(source, [...root, tool]);
  if (decision !== 'allow' && isDecision(old) && STRICTNESS[old] >= STRICTNESS[decision]) return source.text;
  if (pattern !== undefined || typeof old === 'object')
    return put(asMap(source, [...root, tool]), [...root, tool], pattern ?? '*', decision);
  // A rule for addresses must stay behind the one for the whole tool.
  const at = keysIn(source, root).indexOf(`${tool}*`);
  return old === undefined && at >= 0
    ? insert(source, root, at, tool, decision)
    : setup.set(source, [...root, tool], decision);
}

/** The map in which a rule will hold: the maps of several files are merged, and an agent's own comes last. */
function mapFor({ tool, pattern = '*', decision }: Wanted, place: Place): { file: string; root: KeyPath } {
  const binding = readPermissions(place)
    .of(place.main)
    .filter((entry) => matches(entry.tool, tool) && isJson(entry.source));
  const star = binding.findLast((entry) => (entry.pattern ?? '*') === '*');
  const isEarly = pattern === '*' || decision === 'allow';
  const entry = isEarly ? (star ?? binding[0]) : binding.at(-1);
  const { brand, configs, host } = place;
  if (!entry)
    return { file: configs[0]?.source.file ?? `${host.cwd}/${brand.files[0]}`, root: ['permission'] };
  return { file: entry.source.file, root: [...entry.path.slice(0, entry.agent ? 2 : 0), 'permission'] };
}

function changeFor(wanted: Wanted, place: Place, costs?: string[]): SetupChange {
  const { tool, pattern, decision } = wanted;
  const { file, root } = mapFor(wanted, place);
  const text = `add the rule ${decision} ${tool}${pattern === undefined ? '' : ` "${pattern}"`}`;
  return setup.change(file, text, (source) => write(source, root, wanted), { costs });
}

export const fixes = (brand: Brand): Fixes => ({
  rule({ decision, ...wanted }, given) {
    const place = openPlace(brand, given);
    if (decision === 'allow' && wanted.kind !== 'run') return [];
    if (wanted.kind === 'mcp' && wanted.pattern === '*')
      return given.setup.servers.map(({ name }) => changeFor({ tool: mcpName(name, '*'), decision }, place));
    const isAll = wanted.kind === 'run' && wanted.pattern === '*';
    const costs = isAll ? ['Each command that no rule allows will ask.'] : undefined;
    const own = spell(wanted, place).map((each) => changeFor({ ...each, decision }, place, costs));
    // The search tool heeds no rule for reading. Outside the project it asks by default.
    if (wanted.kind !== 'read' || /^~?\//.test(wanted.pattern)) return own;
    const search = ['Each search with the grep tool will ask, since no rule can keep it from one file.'];
    return [...own, changeFor({ tool: 'grep', decision: 'ask' }, place, search)];
  },
  withhold: brand.hasSandbox ? (need, given) => withhold(need, openPlace(brand, given)) : undefined,
});
