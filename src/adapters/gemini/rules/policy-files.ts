import { join, resolve } from 'node:path';
import * as z from 'zod';
import type { Defect, FoundSetup, SetupChange, SetupFile, SetupPart } from '../../../sdk/index.js';
import { fields, parts, paths, setup } from '../../../sdk/kit/index.js';
import { BY_RULE } from '../refusals.js';
import { loadPolicies, POLICIES } from './changes.js';
import type { Entry, Place } from './entry.js';
import { readPolicyRule, rulesIn } from './policy-rule.js';

/** An administrator's rules stand above all others. */
const TIERS = { policyPaths: 0, adminPolicyPaths: 1000 };

const names = z.union([z.string(), z.array(z.string())]);
const strictRule = z.object({
  toolName: names,
  decision: z.enum(['allow', 'deny', 'ask_user']),
  priority: z.int().min(0).max(999),
  modes: z.array(z.enum(['default', 'autoEdit', 'yolo', 'plan'])).optional(),
  commandPrefix: names.optional(),
  ...Object.fromEntries(
    ['subagent', 'mcpName', 'argsPattern', 'commandRegex', 'denyMessage', 'deny_message'].map((key) => [
      key,
      z.string().optional(),
    ]),
  ),
  ...Object.fromEntries(
    [
      'interactive',
      'allowRedirection',
      'allow_redirection',
      'allowCommandSubstitution',
      'allow_command_substitution',
    ].map((key) => [key, z.boolean().optional()]),
  ),
  toolAnnotations: z.object({}).optional(),
});

const KNOWN = Object.keys(strictRule.shape);
const UNCLEAR = {
  examples: 'It has a key that Gemini CLI does not know, so what it is meant for is not clear.',
  patterns: [],
};

const unknownKeys = (rule: unknown): string[] =>
  Object.keys(Object(rule)).filter(
    (key) => !KNOWN.includes(key) && !parts.isComment(key) && key !== 'reason',
  );

export type Policies = Required<Pick<FoundSetup, 'files' | 'others' | 'inLab'>> & { entries: Entry[] };

/** The files that the settings name, and those of the folder that their authors take to be loaded. */
export function readPolicies(settings: SetupFile | undefined, place: Place): Policies {
  const { host, top } = place;
  const filesAt = (path: string): string[] =>
    [
      path,
      ...host
        .listFolder(path)
        .sort()
        .map((name) => join(path, name)),
    ].filter((file) => file.endsWith('.toml') && host.readFile(file) !== undefined);
  const others: SetupPart[] = [];
  const tiers = new Map<string, number>();
  for (const [key, tier] of Object.entries(TIERS))
    for (const [at, given] of fields
      .listOf(z.string())
      .parse([Object(settings?.value)[key]].flat())
      .entries()) {
      const path = resolve(host.cwd, given);
      const isOwn = !/^~|\$/.test(given) && paths.isWithin(path, [top]);
      const found = isOwn ? filesAt(path) : [];
      for (const file of found) tiers.set(file, tier);
      const outcome = isOwn ? { reason: 'There is no .toml file there.' } : 'It lies outside the project.';
      if (settings && found.length === 0 && given !== `~/${POLICIES}`)
        others.push(parts.partAt(settings, [key, at], `${key} ${given}`, outcome));
    }
  const unloaded: Defect = {
    reason: `Gemini CLI loads ${POLICIES} of a project only if its settings name that folder.`,
    instead: `"policyPaths": ["${POLICIES}", "~/${POLICIES}"] in .gemini/settings.json`,
    mend: loadPolicies(host),
  };
  const files = [...new Set([...tiers.keys(), ...filesAt(join(host.cwd, POLICIES))])];
  const sources = setup.find(host, [''], files).map(setup.open);
  const entries = sources.flatMap((source) => {
    const faults = faultsOf(source);
    const tier = tiers.get(source.file);
    const voided = faults[0] && { reason: 'Gemini CLI drops the whole file, for a fault in it.' };
    const dead = tier === undefined ? unloaded : voided;
    others.push(...faults, ...strayKeys(source));
    return rulesIn(source)
      .flatMap((rule, at) =>
        readPolicyRule(source, rule, at, place).map((entry) =>
          unknownKeys(rule).length > 0 ? { ...entry, ...UNCLEAR } : entry,
        ),
      )
      .map(
        (entry): Entry =>
          dead
            ? { ...entry, matches: undefined, defect: dead }
            : { ...entry, priority: entry.priority + (tier ?? 0) },
      );
  });
  return {
    files,
    entries,
    others,
    inLab: files.map((file) => setup.change(file, 'mark the denials', markDenials)),
  };
}

/** Headless, a question ends in the same words as a denial, unless the rule has words of its own. */
function markDenials({ file, text }: { file: string; text: string }): string {
  return rulesIn(setup.open({ file, text })).reduce<string>((now, rule, at) => {
    const { decision, interactive } = Object(rule);
    if (decision !== 'deny' || interactive === false) return now;
    return setup.set({ file, text: now }, ['rule', at, 'denyMessage'], BY_RULE);
  }, text);
}

/** Any one of these voids its file. */
function faultsOf(source: SetupFile): SetupPart[] {
  const { file, fault } = source;
  if (fault)
    return [
      {
        file,
        line: fault.line,
        name: 'the policy file',
        outcome: { reason: `It is ${fault.message}, so Gemini CLI drops it.` },
      },
    ];
  const { error } = z.object({ rule: z.array(strictRule).optional() }).safeParse(source.value);
  return (error?.issues ?? []).map(({ path }) => {
    const [, at, key = 'rule'] = path as [string, number?, string?];
    const rule = Object(rulesIn(source)[at ?? 0]);
    const isAsk = key === 'decision' && /^ask/i.test(rule.decision);
    const mend = setup.change(file, 'write the decision ask_user in full', ({ text }) =>
      text.replace(/(?<=^\s*decision\s*=\s*["'])ask\w*/gim, 'ask_user'),
    );
    const name = at === undefined ? 'the key rule' : `the ${key} of rule ${at + 1}`;
    return parts.partAt(source, path as string[], name, {
      reason: `It is ${at === undefined || key in rule ? 'not valid' : 'missing'}, so Gemini CLI drops the whole file.`,
      ...(key === 'priority' && { instead: 'priority = a whole number from 0 to 999' }),
      ...(isAsk && { instead: 'ask_user', mend }),
    });
  });
}

const renaming = (file: string, key: string, name: string): SetupChange =>
  setup.change(file, `write the key ${key} as ${name}`, (now) =>
    rulesIn(setup.open(now)).reduce<string>(
      (text, _, at) => setup.rename({ file, text }, ['rule', at, key], name),
      now.text,
    ),
  );

function strayKeys(source: SetupFile): SetupPart[] {
  const atTop = Object.keys(Object(source.value)).flatMap((key) => {
    if (key === 'safety_checker')
      return parts.partAt(
        source,
        [key],
        'the safety checkers',
        'They are in force, and have no test of their own.',
      );
    const outcome = { reason: 'Gemini CLI reads rules only under [[rule]].', instead: '[[rule]]' };
    const holdsRules = key !== 'rule' && typeof parts.valueAt(source, [key]) === 'object';
    return holdsRules ? parts.partAt(source, [key], `the key ${key}`, outcome) : [];
  });
  const inRules = rulesIn(source).flatMap((rule, at) =>
    unknownKeys(rule).map((key) => {
      const instead = parts.nearest(key, KNOWN);
      return parts.partAt(source, ['rule', at, key], `the key ${key} of rule ${at + 1}`, {
        reason: 'Gemini CLI ignores this key, and applies the rule without it.',
        ...(instead && { instead, mend: renaming(source.file, key, instead) }),
      });
    }),
  );
  return [...atTop, ...inRules];
}
