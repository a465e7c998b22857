// How Codex reads a command before it asks its rules (0.177.3).
import { basename, isAbsolute } from 'node:path';
import { forEachChild, parse, type SyntaxNode } from 'unbash';

const LISTS = /^(Script|Statement|AndOr|Pipeline|Command|Word|Literal|SingleQuoted|DoubleQuoted)$/;
const QUOTED = /'[^']*'|"(?:[^"\\$`]|\\[^"\\$`\n])*"/g;

export const quoted = (word: string): string =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;

/**
 * The commands of a line that holds only plain words, joined by `&&`, `||`, `;` or `|`. Codex does not look into any
 * other line, such as one with a redirection, a variable, a comment, or a `~` or `*` outside quotes.
 */
export function plainCommands(line: string): string[][] | undefined {
  if (/[{}*?[\]\\~^#$`<>()"']|(^|\s)=|(?<!&)&(?!&)/.test(line.replace(QUOTED, 'q'))) return undefined;
  const commands: string[][] = [];
  let isPlain = true;
  const visit = (node: SyntaxNode): void => {
    if (!LISTS.test(node.type) || (node.type === 'Script' && node.errors?.length)) isPlain = false;
    if (node.type === 'Command' && node.name) {
      if (node.name.text !== node.name.value) isPlain = false;
      commands.push([node.name, ...node.args].flatMap((word) => (word.type === 'Word' ? word.value : [])));
    }
    forEachChild(node, visit);
  };
  visit(parse(line));
  return isPlain ? commands : undefined;
}

/** Whether a pattern matches any command of a line. A program's absolute path also goes by its last name. */
export const matches = (pattern: string[][], line: string): boolean =>
  (plainCommands(line) ?? [['/bin/bash', '-lc', line]]).some((words) =>
    pattern.every((choices, at) => {
      const word = words[at];
      if (word === undefined) return false;
      return choices.includes(word) || (at === 0 && isAbsolute(word) && choices.includes(basename(word)));
    }),
  );
