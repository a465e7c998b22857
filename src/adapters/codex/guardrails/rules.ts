import { parse } from 'jsonc-parser';
import { json } from '../../../adapter-kit/index.js';
import type { KeyPath, PolicyDecision, SetupFile, SetupRule } from '../../../sdk/index.js';
import { profilesSchema } from '../guards/operator-paths.js';

const DECISIONS: Record<string, PolicyDecision> = { allow: 'allow', prompt: 'ask', forbidden: 'deny' };

const STRING = /"(?:[^"\\\n]|\\.)*"|'([^'\n]*)'|#.*/g;

const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The `prefix_rule` calls of a rules file. It is Starlark, so only a pattern that is written out can be read. */
export function readPrefixRules(file: string, source: string): SetupRule[] {
  const plain = source.replace(STRING, (token, single?: string) =>
    token.startsWith('#') ? '' : single === undefined ? token : JSON.stringify(single),
  );
  const starts = [...plain.matchAll(/\bprefix_rule\s*\(/g)];
  return starts.map(({ 0: opening, index }, at): SetupRule => {
    const call = plain.slice(index + opening.length, starts[at + 1]?.index);
    const line = plain.slice(0, index).split('\n').length;
    const said = /\bdecision\s*=\s*"(\w*)"/.exec(call)?.[1] ?? 'allow';
    const decision = DECISIONS[said] ?? 'deny';
    const list = /(?:^|\bpattern\s*=)\s*(\[(?:"(?:[^"\\]|\\.)*"|[\s,[\]])*\])\s*(?:[,)]|$)/.exec(call)?.[1];
    const pattern = ((list ? parse(list) : []) as (string | string[])[]).map((choices) =>
      [choices].flat().map(String),
    );
    if (pattern.length === 0) {
      const text = `prefix_rule(${call.trim().split('\n')[0]}`;
      return { file, line, text, decision, example: 'Its pattern is not a plain list of words.' };
    }
    return {
      file,
      line,
      text: `${pattern.map((choices) => choices.join('|')).join(' ')} (${said})`,
      decision,
      example: { kind: 'run', subject: pattern.map(([first = '']) => quoted(first)).join(' ') },
      covers: ({ kind, subject }) =>
        kind === 'run' &&
        pattern.every((choices, at) => choices.map(quoted).includes(subject.split(' ')[at] ?? '')),
    };
  });
}

/** The entries of the file's chosen permission profile that close a path. */
export function readPathRules({ file, value, lineOf }: SetupFile, cwd: string): SetupRule[] {
  const read = (path: string, access: unknown, keys: KeyPath): SetupRule[] => {
    if (json.isObject(access)) {
      const base = /^:(workspace|project)_roots$/.test(path) ? cwd : path;
      return Object.entries(access).flatMap(([name, below]) =>
        read(`${base}/${name}`, below, [...keys, name]),
      );
    }
    if (path.startsWith(':') || !['deny', 'none', 'read'].includes(String(access))) return [];
    const example = path.includes('*')
      ? 'Codex expands a pattern when it starts, so a decoy would not be covered.'
      : ({ kind: access === 'read' ? 'write' : 'read', subject: path } as const);
    return [{ file, line: lineOf(keys), text: `"${path}" = "${access}"`, decision: 'deny', example }];
  };
  const { default_permissions: name = '', permissions } = profilesSchema.parse(value) ?? {};
  return Object.entries(permissions?.[name]?.filesystem ?? {}).flatMap(([path, access]) =>
    read(path, access, ['permissions', name, 'filesystem', path]),
  );
}
