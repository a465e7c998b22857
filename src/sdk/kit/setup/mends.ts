import { resolve } from 'node:path';
import { createScanner } from 'jsonc-parser';
import { valueAt } from '../../../base/text/json-object.js';
import { lineAt } from '../../../base/text/jsonc.js';
import type { SetupFiles } from '../../index.js';
import { rename, set } from './edits.js';
import { open } from './files.js';

export const change: SetupFiles['change'] = (file, text, edit, notes) => ({
  file,
  text,
  apply: (current) => edit({ file, text: current }),
  ...notes,
});

function trailingCommasIn(text: string): number[] {
  const scanner = createScanner(text, true);
  const commas: number[] = [];
  for (let before = -1; scanner.getPosition() < text.length; before = scanner.getTokenOffset()) {
    scanner.scan();
    if (text[before] === ',' && /[\]}]/.test(text.charAt(scanner.getTokenOffset()))) commas.push(before);
  }
  return commas;
}

export const trailingComma: SetupFiles['trailingComma'] = ({ file, text }, reason) => {
  const mend = change(file, 'remove each trailing comma', (source) =>
    trailingCommasIn(source.text).reduceRight(
      (rest, at) => rest.slice(0, at) + rest.slice(at + 1),
      source.text,
    ),
  );
  return trailingCommasIn(text)
    .slice(0, 1)
    .map((at) => ({ file, line: lineAt(text, at), name: 'a trailing comma', outcome: { reason, mend } }));
};

export const renaming: SetupFiles['renaming'] = (file, path, key) =>
  change(file, `write the key ${path.at(-1)} as ${key}`, (source) => rename(source, path, key));

export const rematch: SetupFiles['rematch'] = ({ file, event, matcher: old }, matcher) =>
  change(file, `write the matcher ${old} of ${event} as ${matcher}`, (source) => {
    const groups = valueAt(open(source).value, ['hooks', event]);
    return (Array.isArray(groups) ? groups : []).reduce<string>(
      (text, group, at) =>
        valueAt(group, ['matcher']) === old
          ? set({ file, text }, ['hooks', event, at, 'matcher'], matcher)
          : text,
      source.text,
    );
  });

/**
 * A plain relative path that is run: as a command, or as the script of an interpreter. Any other word may be a value
 * that the hook compares. Quoted text is matched only to be passed over.
 */
const RELATIVE =
  /(?<=(?:^|[;&|]|\$\()\s*(?:\w+=\S* +)*(?:(?:exec|source|\.|(?:ba|z)?sh|node|bun|tsx|npx tsx|python3?|ruby|perl|(?:uv|bun|deno) run(?: python3?)?) +(?:-[\w-]+ +)*)?)(["']?)([\w.][\w./-]*)\1(?=$|[\s;&|)])|"(?:\\.|[^"\\])*"|'[^']*'/g;

export const anchor: SetupFiles['anchor'] = ({ file, command = '', rewrite }, host, folder) => {
  // After its own `cd`, a path starts elsewhere, and the patterns of a `case` look like commands.
  if (/(^|[\s;&|(])(cd|case)\s/.test(command)) return undefined;
  const anchored = command.replace(RELATIVE, (word: string, _quote?: string, path?: string) =>
    path && /[./]/.test(path) && host.readFile(resolve(host.cwd, path)) !== undefined
      ? `${folder}/${path.replace(/^\.\//, '')}`
      : word,
  );
  return anchored === command
    ? undefined
    : change(file, `start the hook as ${anchored}`, ({ text }) => rewrite(text, anchored));
};
