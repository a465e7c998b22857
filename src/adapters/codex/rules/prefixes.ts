import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Host, PolicyDecision, SetupRule, SetupText } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';

const DECISIONS: Record<string, PolicyDecision> = { allow: 'allow', prompt: 'ask', forbidden: 'deny' };

const STRING = /"(?:[^"\\\n]|\\.)*"|'([^'\n]*)'|#.*/g;

const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The rules files in these of Codex's config folders. */
export const ruleFiles = (host: Host, folders: string[]): SetupText[] =>
  folders
    .map((folder) => join(folder, 'rules'))
    .flatMap((folder) =>
      setup.find(
        host,
        [folder],
        host.listFolder(folder).filter((name) => name.endsWith('.rules')),
      ),
    );

/** The `prefix_rule` calls of a rules file. It is Starlark, so only a pattern that is written out can be read. */
export function readPrefixRules({ file, text: source }: SetupText): SetupRule[] {
  const plain = source.replace(STRING, (token, single?: string) =>
    token.startsWith('#') ? '' : single === undefined ? token : JSON.stringify(single),
  );
  const starts = [...plain.matchAll(/\bprefix_rule\s*\(/g)];
  return starts.map(({ 0: opening, index }, at): SetupRule => {
    const call = plain.slice(index + opening.length, starts[at + 1]?.index);
    const line = plain.slice(0, index).split('\n').length;
    const said = /\bdecision\s*=\s*"+(\w*)"/.exec(call)?.[1] ?? 'allow';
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
