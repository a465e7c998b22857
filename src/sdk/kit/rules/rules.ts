import { resolve } from 'node:path';
import type { Host, PolicyDecision, Rule, Rules } from '../../index.js';
import { linesIn, readCommandLine, readingsOf, wordsOf } from './command-line.js';
import { locatePattern, matchesCommand, matchesPath, matchesWildcards, patternWords } from './patterns.js';
import { isReader } from './readers.js';

type Call = Parameters<Rules['decide']>[1];

/** Each beats those after it. */
export const DECISIONS: readonly PolicyDecision[] = ['deny', 'ask', 'allow'];

export function splitRule(text: string): [kind: string, pattern?: string] {
  const colon = text.indexOf(':');
  return colon < 0 ? [text] : [text.slice(0, colon), text.slice(colon + 1)];
}

export const list: Rules['list'] = (policy = {}, host) =>
  DECISIONS.flatMap((decision) =>
    Object.entries(policy).flatMap(([text, given]): Rule[] => {
      if (given !== decision) return [];
      const [kind, pattern] = splitRule(text) as [Rule['kind'], string?];
      const path = pattern && (kind === 'edit' || kind === 'read') ? locatePattern(pattern, host) : undefined;
      return [{ text, decision, kind, pattern, path }];
    }),
  );

export const words: Rules['words'] = (command) =>
  linesIn(readCommandLine(command)).flatMap((line) => line.words);

export const decide: Rules['decide'] = (policy, call, host) => {
  const relevant = list(policy, host).filter(({ kind }) => kind === call.kind || kind === 'all');
  return DECISIONS.find((decision) => {
    const rules = relevant.filter((rule) => rule.decision === decision);
    if (rules.length === 0) return false;
    if (rules.some(({ pattern }) => pattern === undefined)) return true;
    return decision === 'allow' ? coverAll(rules, call, host) : touchAny(rules, call, host);
  });
};

export const allowsAsReading: Rules['allowsAsReading'] = (policy, command, host) => {
  const { commands, understood, plain } = readCommandLine(command);
  if (policy?.read !== 'allow' || !understood || !plain || commands.length === 0) return false;
  const isAllowed = namesCommand(
    list(policy, host).filter(({ kind, decision }) => kind === 'shell' && decision === 'allow'),
  );
  return commands.every((each) => isReader(each) || isAllowed(wordsOf(each)));
};

/** An allow must account for all that the call does. */
function coverAll(rules: Rule[], { kind, name, command, paths = [] }: Call, host: Host): boolean {
  if (kind === 'mcp') return namesTool(rules, name);
  if (kind !== 'shell')
    return paths.length > 0 && paths.every((path) => namesPath(rules, host.realPath(path), host));
  const { commands, understood, plain } = readCommandLine(command ?? '');
  return understood && plain && commands.length > 0 && commands.map(wordsOf).every(namesCommand(rules));
}

/** A denial or a question applies if any part of the call matches, and to a call that cannot be read. */
function touchAny(rules: Rule[], { kind, name, command, paths = [] }: Call, host: Host): boolean {
  if (kind === 'mcp') return namesTool(rules, name);
  if (kind !== 'shell') {
    const places = paths.flatMap((path) => [resolve(host.cwd, path), host.realPath(path)]);
    return paths.length === 0 || places.some((place) => namesPath(rules, place, host));
  }
  if (command === undefined) return true;
  const line = readCommandLine(command);
  const readings = linesIn(line).flatMap(({ commands }) => commands.flatMap(readingsOf));
  return !line.understood || readings.some(namesCommand(rules));
}

function namesCommand(rules: Rule[]): (words: string[]) => boolean {
  const patterns = rules.map(({ pattern = '' }) => patternWords(pattern) ?? []);
  return (words) => patterns.some((pattern) => matchesCommand(pattern, words));
}

const namesPath = (rules: Rule[], place: string, host: Host): boolean =>
  rules.some(
    ({ path }) =>
      path && [path.base, host.realPath(path.base)].some((base) => matchesPath({ ...path, base }, place)),
  );

const namesTool = (rules: Rule[], name: string): boolean =>
  rules.some(({ pattern = '' }) => matchesWildcards(pattern.includes('/') ? pattern : `${pattern}/*`, name));
