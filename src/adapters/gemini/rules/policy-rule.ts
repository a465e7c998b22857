// One [[rule]] of a policy file.

import * as z from 'zod';
import type { Defect, PolicyDecision, RuleExample, SetupChange, SetupFile } from '../../../sdk/index.js';
import { fields, intent, setup } from '../../../sdk/kit/index.js';
import { SHELL, toolMeant } from '../tools.js';
import { type Call, callOf, type Entry, hasPrefix, namesTool, type Place } from './entry.js';
import { ofPattern, ofPrefix, ofTool, patternsOf } from './examples.js';
import { compile } from './regexp.js';

const { count, flag, listOf, maybe, objectOf, text } = fields;

const oneOrMore = maybe(z.union([z.string().transform((one) => [one]), z.array(z.string())]));
const ruleSchema = objectOf({
  toolName: oneOrMore,
  mcpName: text,
  commandPrefix: oneOrMore,
  commandRegex: text,
  argsPattern: text,
  decision: text,
  priority: count,
  modes: listOf(z.string()),
  interactive: flag,
  subagent: text,
  toolAnnotations: z.unknown().optional(),
});
type Written = NonNullable<z.output<typeof ruleSchema>>;
type Narrowing = Pick<Entry, 'examples' | 'defect' | 'matches' | 'patterns'> & { text: string };
/** Gives the edit that writes another value in the place of one of the rule's. */
type Rewrite = (key: string, old: string, now: string) => SetupChange;

export const rulesIn = ({ value }: Pick<SetupFile, 'value'>): unknown[] => [Object(value).rule ?? []].flat();

/** The index of the rule that holds this value, since other edits may have moved it. */
const indexOf = (source: SetupFile, decision: unknown, key: string, value: string): number =>
  rulesIn(source).findIndex(
    (rule) => Object(rule).decision === decision && [Object(rule)[key]].flat().includes(value),
  );

export function readPolicyRule(source: SetupFile, written: unknown, at: number, place: Place): Entry[] {
  const rule = ruleSchema.parse(written);
  const decision = /^(allow|deny|ask)/i.exec(rule?.decision ?? '')?.[0].toLowerCase() as
    | PolicyDecision
    | undefined;
  if (!rule || !decision) return [];
  const { file } = source;
  const edit = (title: string, key: string, old: string, now?: string): SetupChange =>
    setup.change(file, title, (current) => {
      const opened = setup.open(current);
      const index = indexOf(opened, rule.decision, key, old);
      if (index < 0) return current.text;
      const value = Object(rulesIn(opened)[index])[key];
      if (Array.isArray(value) && (now || value.length > 1))
        return setup.replace(current, ['rule', index, key], old, now ? [now] : []);
      return now ? setup.set(current, ['rule', index, key], now) : setup.remove(current, ['rule', index]);
    });
  const rewrite: Rewrite = (key, old, now) => edit(`write the ${key} ${old} as ${now}`, key, old, now);
  const untried = whyUntried(rule, decision, place);
  return (rule.toolName ?? (rule.mcpName ? ['*'] : [SHELL])).flatMap((name) => {
    const tool = rule.mcpName ? `mcp_${rule.mcpName}_${name}`.replace('*_*', '*') : name;
    const meant = rule.mcpName ? tool : toolMeant(name).replace(/^(?:mcp__)?([\w-]+?)__(.+)$/, 'mcp_$1_$2');
    const misnamed: Defect | undefined =
      meant === tool
        ? undefined
        : {
            reason: `Gemini CLI has no tool ${tool}.`,
            instead: meant,
            mend: rewrite('toolName', name, meant),
          };
    return narrowings(rule, meant, decision, place, rewrite).map(
      ({ examples, matches, ...one }, index): Entry => {
        const label = `${tool}${one.text && `(${one.text})`}`;
        const key = (['commandPrefix', 'commandRegex', 'argsPattern'] as const).find((each) => rule[each]);
        const own = key === 'commandPrefix' ? rule.commandPrefix?.[index] : key && rule[key];
        const applies = (call: Call): boolean =>
          namesTool(tool, call) &&
          (!rule.subagent || rule.subagent === call.subagent) &&
          Boolean(matches?.(call));
        const inPlace = (example: RuleExample): RuleExample =>
          rule.subagent ? { ...example, in: rule.subagent } : example;
        return {
          ...one,
          file,
          line: source.lineOf(['rule', at, key ?? 'toolName', ...(key === 'commandPrefix' ? [index] : [])]),
          text: label + (rule.subagent ? ` in ${rule.subagent}` : ''),
          decision,
          priority: rule.priority ?? 0,
          examples: untried ?? (typeof examples === 'string' ? examples : examples.map(inPlace)),
          matches: untried ? undefined : applies,
          defect: misnamed ?? one.defect,
          undo:
            decision === 'allow'
              ? edit(`remove the allow rule ${label}`, key ?? 'toolName', own ?? name)
              : undefined,
        };
      },
    );
  });
}

function whyUntried(rule: Written, decision: PolicyDecision, { mode }: Place): string | undefined {
  if (rule.modes.length > 0 && !rule.modes.includes(mode))
    return `It holds only in the approval mode ${rule.modes.join(' or ')}.`;
  if (rule.interactive === false) return 'It holds only where nobody can be asked.';
  if (rule.toolAnnotations) return 'It goes by what a server says of its tools.';
  return rule.subagent && decision !== 'deny'
    ? 'harn cannot see whether Gemini CLI asks inside a subagent.'
    : undefined;
}

function narrowings(
  rule: Written,
  tool: string,
  decision: PolicyDecision,
  place: Place,
  rewrite: Rewrite,
): Narrowing[] {
  const { commandPrefix, commandRegex, argsPattern } = rule;
  if (commandPrefix)
    return commandPrefix.map((prefix) => {
      const read = readPrefix(prefix, decision, place);
      const { defect } = read;
      return {
        ...read,
        defect: defect?.instead
          ? { ...defect, mend: rewrite('commandPrefix', prefix, defect.instead) }
          : defect,
      };
    });
  const written = commandRegex ?? argsPattern;
  if (!written)
    return [{ text: '', examples: ofTool(tool, place), matches: () => true, patterns: patternsOf(tool) }];
  const whole = (pattern: string): string => (commandRegex ? `\0"command":"(?:${pattern})` : pattern);
  // The value stands within JSON, so it has a quotation mark where its author expects its start or its end.
  const mended = written
    .replace(/(?<=^|[|(]|\(\?:|\(\?i\))\^(?!\\?\{)/g, commandRegex ? '' : '"')
    .replace(/(?<![\\}]|\.\*)\$(?=$|[|)])/g, '"');
  const actual = compile(written, whole(written));
  const meant = compile(mended, whole(mended));
  const fits = (pattern: RegExp | string, example: RuleExample): boolean =>
    typeof pattern !== 'string' && pattern.test(callOf(example).args);
  const found = ofPattern(tool, written, (example) => fits(meant, example), decision, place);
  const missed = typeof found === 'string' ? [] : found.filter((example) => !fits(actual, example));
  const anchored: Defect = {
    reason: 'The pattern is matched within JSON, where ^ and $ are never the ends of a value.',
    instead: mended,
    mend: rewrite(commandRegex ? 'commandRegex' : 'argsPattern', written, mended),
  };
  return [
    {
      text: `/${written}/`,
      examples: missed.length > 0 ? missed : found,
      matches: typeof actual === 'string' ? undefined : ({ args }) => actual.test(args),
      defect: typeof actual === 'string' ? { reason: actual } : missed.length > 0 ? anchored : undefined,
    },
  ];
}

/** A prefix is plain words, which a space or the command's end must follow. */
export function readPrefix(prefix: string, decision: PolicyDecision, place: Place): Narrowing {
  const isShellsOwn = /^(sudo )?rm .*[ /.]\*$/.test(prefix);
  const meant = isShellsOwn ? prefix : prefix.replace(/[ :.]*\*$/, '').trim();
  const reason = prefix.endsWith('*')
    ? 'A prefix has no wildcards, so its star is matched as a star.'
    : 'A space must follow the prefix, so one that ends with a space needs two.';
  const hasStar = !isShellsOwn && meant.includes('*');
  return {
    text: prefix,
    examples: hasStar
      ? intent.commandsFor(meant, decision, place, intent.fits).map((subject) => ({ kind: 'run', subject }))
      : isShellsOwn
        ? [{ kind: 'run', subject: prefix }]
        : ofPrefix(meant, decision, place),
    matches: (call) => hasPrefix(prefix, call),
    patterns: isShellsOwn ? undefined : patternsOf(SHELL, meant),
    defect: hasStar
      ? { reason: 'A prefix has no wildcards. Use commandRegex.' }
      : meant === prefix
        ? undefined
        : { reason, instead: meant },
  };
}
