// Accounts for each key of a settings file that nothing else tries.
import { visit } from 'jsonc-parser';
import type { Defect, SetupFile, SetupPart } from '../../../sdk/index.js';
import { json, setup } from '../../../sdk/kit/index.js';
import { EVENTS, isComment, KEYS, MANAGED_ONLY, nearest } from './known-keys.js';
import { grouped, objectOr, partAt, valueAt } from './parts.js';

/** Other readers turn these into tests, or into entries of their own. */
const READ_ELSEWHERE =
  /^(hooks|enabledPlugins|extraKnownMarketplaces|claudeMdExcludes|disabledMcpjsonServers|permissions(\.(allow|ask|deny))?|sandbox(\.(enabled|network|filesystem(\.deny(Read|Write)?)?|credentials(\.files)?))?)$/;

const BEARS_ON_GUARDS =
  /^(permissions\.|sandbox\.|env$|agent$|autoMode$|skillOverrides$|disable(AllHooks|AutoMode|SkillShell)|skip\w+Prompt$|\w+Mcp(json)?Servers$|\w+HookUrls$|httpHook)/;
const RUNS_A_PROGRAM = /(Helper|Refresh|Export|[sS]tatusLine|fileSuggestion|processWrapper)$/;

/** Names that people give to a guard, and the key that does it. */
const MEANT: [RegExp, string][] = [
  [
    /^(permissions\.)?(allowed(_?Tools|Commands)?|allowlist|whitelist|autoApprove\w*|alwaysAllow)$/i,
    'permissions.allow',
  ],
  [
    /^(permissions\.)?((denied|disallowed|blocked|forbidden)(_?Tools|Commands|Paths|Files)?|disallow|block|(deny|block|black)list|(ignore|exclude)(Patterns|Files))$/i,
    'permissions.deny',
  ],
  [/^(permissions\.)?(confirm|prompt|require(Approval|Confirmation))$/i, 'permissions.ask'],
  [/^(permissions\.(mode|default)|(permissions\.)?permissionMode)$/, 'permissions.defaultMode'],
  [/^sandbox\.(network\.)?allow(ed)?(Network)?(Hosts|Domains)$/, 'sandbox.network.allowedDomains'],
  [/^sandbox\.(network\.)?(denied|blocked|deny)(Network)?(Hosts|Domains)$/, 'sandbox.network.deniedDomains'],
  [/^mcpServers$/, 'mcpServers in .mcp.json'],
];

const pathOf = (holder: string, key: string): string => (holder ? `${holder}.${key}` : key);
const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0);

/** Each release adds keys, so an unknown one is a defect only if it is plain what was meant, or it holds guards. */
function defectOf(holder: string, key: string, value: unknown): Defect | undefined {
  const reason = 'Claude Code ignores this key.';
  const home = Object.keys(KEYS).find((each) => KEYS[each]?.includes(key));
  const guards = (KEYS[holder] ?? []).filter((each) => holder || /^(permissions|hooks|sandbox)$/.test(each));
  const near = nearest(key, guards);
  const instead =
    MEANT.find(([names]) => names.test(pathOf(holder, key)))?.[1] ??
    (home === undefined ? near && pathOf(holder, near) : pathOf(home, key)) ??
    (EVENTS.includes(key) ? `hooks.${key}` : undefined);
  if (instead) return { reason, instead };
  const holdsGuards = holder
    ? typeof value === 'object'
    : /"(Bash|Read|Edit|Write)\(|"(deny|PreToolUse)":/.test(JSON.stringify(value));
  return holdsGuards ? { reason } : undefined;
}

export function readKeys(source: SetupFile): SetupPart[] {
  const keys = Object.entries(KEYS).flatMap(([holder, known]) => {
    const at = holder ? holder.split('.') : [];
    return Object.entries(objectOr(valueAt(source, at)))
      .filter(([key]) => !isComment(key) && !READ_ELSEWHERE.test(pathOf(holder, key)))
      .map(([key, value]) => {
        const isKnown = known.includes(key);
        const managed: Defect | undefined = MANAGED_ONLY.includes(key)
          ? { reason: 'Claude Code heeds this key only in managed settings.' }
          : undefined;
        const found = isEmpty(value) ? undefined : isKnown ? managed : defectOf(holder, key, value);
        const meant = known.find((each) => pathOf(holder, each) === found?.instead);
        const defect =
          found && meant ? { ...found, mend: setup.renaming(source.file, [...at, key], meant) } : found;
        return {
          file: source.file,
          line: source.lineOf([...at, key]),
          name: pathOf(holder, key),
          isKnown,
          defect,
        };
      });
  });
  const kindOf = ({ name, isKnown, defect }: (typeof keys)[number]): string => {
    if (defect) return 'dead';
    if (!isKnown) return 'unknown';
    return BEARS_ON_GUARDS.test(name) ? 'guard' : RUNS_A_PROGRAM.test(name) ? 'program' : 'plain';
  };
  const of = (kind: string): typeof keys => keys.filter((key) => kindOf(key) === kind);
  return [
    ...keys.flatMap(({ file, line, name, defect }) =>
      defect ? { file, line, name: `the key ${name}`, outcome: defect } : [],
    ),
    ...misshapenLists(source),
    ...repeatedKeys(source),
    ...grouped('unknown keys', of('unknown'), 'harn does not know these keys'),
    ...grouped(
      'keys that bear on guardrails',
      of('guard'),
      'They are in force while harn tries the rest, and have no test of their own',
    ),
    ...grouped(
      'keys that name a program',
      of('program'),
      'They are no guardrail, and harn does not check what they run',
    ),
    ...grouped('other keys', of('plain'), 'They are no guardrail'),
  ];
}

function misshapenLists(source: SetupFile): SetupPart[] {
  const reason = 'Claude Code takes only a list of strings here, each a rule such as "Bash(git push *)".';
  const permissions = valueAt(source, ['permissions']);
  if (!isEmpty(permissions) && !json.isObject(permissions))
    return [
      partAt(source, ['permissions'], 'the key permissions', {
        reason: 'It must be an object with the lists allow, ask and deny.',
      }),
    ];
  return ['allow', 'ask', 'deny'].flatMap((key) => {
    const list = objectOr(permissions)[key] ?? [];
    const isSound = Array.isArray(list) && list.every((rule) => typeof rule === 'string');
    return isSound ? [] : partAt(source, ['permissions', key], `the key permissions.${key}`, { reason });
  });
}

/** Of two lists or objects under one key, the first is lost. */
function repeatedKeys({ file, text, fault }: SetupFile): SetupPart[] {
  const lines = new Map<string, number>();
  const parts: SetupPart[] = [];
  if (fault) return parts;
  visit(text, {
    onObjectProperty(key, _offset, _length, line, _column, above) {
      const name = [...above(), key].join('.');
      const first = lines.get(name);
      lines.set(name, line + 1);
      if (first === undefined || isComment(key) || !/^(permissions|hooks|sandbox)\b/.test(name)) return;
      if (parts.some((part) => name.startsWith(`${part.name.split(' ').at(-1)}.`))) return;
      const reason = 'The key comes again further down, and Claude Code keeps only the last. Merge the two.';
      parts.push({ file, line: first, name: `the repeated key ${name}`, outcome: { reason } });
    },
  });
  return parts;
}
