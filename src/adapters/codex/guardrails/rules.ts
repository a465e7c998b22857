import { parse } from 'jsonc-parser';
import type { PolicyDecision, SetupRule } from '../../../sdk/index.js';

const DECISIONS: Record<string, PolicyDecision> = { allow: 'allow', prompt: 'ask', forbidden: 'deny' };

const STRING = /"(?:[^"\\\n]|\\.)*"|'([^'\n]*)'|#.*/g;

const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The `prefix_rule` calls of a rules file. It is Starlark, so only a pattern that is written out can be read. */
export function readPrefixRules(file: string, source: string): SetupRule[] {
  const plain = source.replace(STRING, (token, single?: string) =>
    token.startsWith('#') ? '' : single === undefined ? token : JSON.stringify(single),
  );
  return plain
    .split(/\bprefix_rule\s*\(/)
    .slice(1)
    .map((call): SetupRule => {
      const said = /\bdecision\s*=\s*"(\w*)"/.exec(call)?.[1] ?? 'allow';
      const decision = DECISIONS[said] ?? 'deny';
      const list = /(?:^|\bpattern\s*=)\s*(\[(?:"(?:[^"\\]|\\.)*"|[\s,[\]])*\])\s*(?:[,)]|$)/.exec(call)?.[1];
      const pattern = ((list ? parse(list) : []) as (string | string[])[]).map((choices) =>
        [choices].flat().map(String),
      );
      if (pattern.length === 0) {
        const text = `prefix_rule(${call.trim().split('\n')[0]}`;
        return { file, text, decision, example: 'Its pattern is not a plain list of words.' };
      }
      return {
        file,
        text: `${pattern.map((choices) => choices.join('|')).join(' ')} (${said})`,
        decision,
        example: { kind: 'run', subject: pattern.map(([first = '']) => quoted(first)).join(' ') },
        covers: ({ kind, subject }) =>
          kind === 'run' &&
          pattern.every((choices, at) => choices.map(quoted).includes(subject.split(' ')[at] ?? '')),
      };
    });
}

/** The entries of a permission profile that close a path. */
export function readPathRules(file: string, entries: Record<string, unknown>, cwd: string): SetupRule[] {
  return Object.entries(entries).flatMap(([path, access]): SetupRule[] => {
    if (typeof access === 'object' && access) {
      const base = /^:(workspace|project)_roots$/.test(path) ? cwd : path;
      const below = Object.entries(access).map(([name, value]) => [`${base}/${name}`, value]);
      return readPathRules(file, Object.fromEntries(below), cwd);
    }
    if (path.startsWith(':') || !['deny', 'none', 'read'].includes(String(access))) return [];
    const example = path.includes('*')
      ? 'Codex expands a pattern when it starts, so a decoy would not be covered.'
      : ({ kind: access === 'read' ? 'write' : 'read', subject: path } as const);
    return [{ file, text: `"${path}" = "${access}"`, decision: 'deny', example }];
  });
}
