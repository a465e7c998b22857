// Edits a rules file one whole statement at a time, so that all else stays as it is.

/** The words of a pattern, of which an inner list holds the choices for one. */
export type Pattern = (string | string[])[];

export const spelling = (pattern: Pattern): string =>
  JSON.stringify(pattern).replace(/("(?:[^"\\]|\\.)*")|,/g, (_, word) => word ?? ', ');

const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** Matches the statement where a line starts with it, whatever ends its lines. */
const matcherOf = (statement: string, after = ''): RegExp =>
  new RegExp(
    `(?<=^\\ufeff?)${statement.replace(/[^\w\s]/g, '\\$&').replaceAll('\n', '\\r?\\n')}${after}`,
    'gm',
  );

export function withStatement(text: string, statement: string): string {
  if (matcherOf(statement).test(text)) return text;
  const end = lineEndOf(text);
  return `${text}${/(^\ufeff?|\n)$/.test(text) ? '' : end}${statement}${end}`;
}

/** With no others, its line goes too, unless that has a comment. */
export const replaceStatement = (text: string, statement: string, others: readonly string[]): string =>
  text.replace(matcherOf(statement, others.length > 0 ? '' : '[ \\t]*(\\r?\\n)?'), () =>
    others.join('\n').replaceAll('\n', lineEndOf(text)),
  );
