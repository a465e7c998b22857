import { textOf, titleOf } from '../markdown/inline.js';
import type { Row } from '../markdown/markdown.js';

/** Where a table keeps its names and its commands. */
export interface Columns {
  name: number;
  command: number;
  /** The second column holds `{{cmdTest}}` and the like. */
  placeholder?: boolean;
  /** More columns of commands, as under `Backend | Frontend`. */
  parallel?: number[];
}

const COMMAND_HEADER = /^(commands?|cmd|run|script|bind to|binding)( to run| ?\(.*\))?$/;
const PROSE_HEADER = /^(description|purpose|notes?|what|name|slot|check|task|action|step)\b/;
const REMARK_HEADER =
  /note|descri|purpose|example|expect|output|equival|under|runs|does|alias|alternat|config|file|path|where|windows|powershell/;

export const isCommandHeader = (cell = ''): boolean => COMMAND_HEADER.test(titleOf(cell));

export const startsAsCode = (cell = ''): boolean => /^[*_]{0,2}(`|<code>)/.test(cell);

/** By position, as name, [placeholder,] command, unless the header or the backticks say otherwise. */
export function columnsOf(header: Row, body: Row[]): Columns {
  const titles = header.cells.map(titleOf);
  const placeholders =
    titles.length > 3 && body.some(({ cells }) => /^\{\{cmd\w+\}\}$/i.test(textOf(cells[1] ?? '')));
  if (titles.length > 2 && (placeholders || titles[1]?.includes('placeholder'))) {
    return { name: 0, command: 2, placeholder: true };
  }
  const holdsCode = (column: number): boolean =>
    2 * body.filter(({ cells }) => startsAsCode(cells[column])).length > body.length;
  const command = titles.findIndex((title, index) => index > 0 && COMMAND_HEADER.test(title));
  if (command !== -1) return { name: 0, command };
  if (COMMAND_HEADER.test(titles[0] ?? '') && PROSE_HEADER.test(titles[1] ?? ''))
    return { name: 1, command: 0 };

  const [first = 1, ...parallel] = [...titles.keys()].filter(
    (column) =>
      column > 0 && holdsCode(column) && (column === 1 || !REMARK_HEADER.test(titles[column] ?? '')),
  );
  const spelledOut = body.some(({ cells }) => /^`[a-z.]\S* \S/.test(cells[0] ?? ''));
  const commandFirst = holdsCode(0) && spelledOut && (COMMAND_HEADER.test(titles[0] ?? '') || !holdsCode(1));
  if (commandFirst) return { name: 1, command: 0 };
  return { name: 0, command: PROSE_HEADER.test(titles[1] ?? '') && !holdsCode(1) ? first : 1, parallel };
}
