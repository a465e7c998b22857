import { ambiguous } from '../ambiguous.js';
import { textOf, titleOf } from '../markdown/inline.js';
import {
  type Block,
  findSections,
  flatten,
  type Heading,
  parseMarkdown,
  type Row,
  rawCells,
} from '../markdown/markdown.js';
import { type Binding, readBinding } from './binding.js';
import { type Slot, slotOf } from './slots.js';

export interface CommandRow {
  slot: Slot;
  /** From a heading such as `### Commands (web)`. */
  context?: string;
  binding: Binding;
  line: number;
}

/** `Commands`, alone or as `Commands (web)`, `Commands: web`, `Commands - web` or `Commands for web`. */
const COMMANDS = /^commands(?: ?\((.+)\)|(?: ?[:–—]| -| for) (.+))?$/;
const COMMAND_HEADER = /^(commands?|cmd|run|script|bind to|binding)( to run| ?\(.*\))?$/;
const PROSE_HEADER = /^(description|purpose|notes?|what|name|slot|check|task|action|step)\b/;

/** The rows of every table under a Commands heading. An unclear row is kept as such: it may never be needed. */
export function parseCommandsTable(text: string, file: string): CommandRow[] {
  const blocks = parseMarkdown(text, file);
  const found = new Map<string, CommandRow>();
  const add = (row: CommandRow): void => {
    const id = `${row.context ?? ''}\n${row.slot.key}`;
    const earlier = found.get(id);
    if (earlier && JSON.stringify(earlier.binding) === JSON.stringify(row.binding)) return;
    const problem = `line ${earlier?.line} binds it too`;
    const hint = 'Keep one row, or give each table a heading such as "### Commands (web)".';
    found.set(id, earlier ? { ...row, binding: { state: 'ambiguous', problem, hint } } : row);
  };

  for (const block of flatten(blocks)) {
    if (block.type === 'code' && block.fence?.closed === false && /^#+ +commands|^\|/im.test(block.text)) {
      throw ambiguous(file, block.line, 'this code block is never closed, and hides a table', 'Close it.');
    }
  }
  for (const section of findSections(blocks, (heading) => COMMANDS.test(titleOf(heading.text)))) {
    const headings: Heading[] = [section.heading];
    let context = contextOf(section.heading);
    for (const block of flatten(section.blocks)) {
      if (block.type === 'heading') {
        while (headings.length > 1 && (headings.at(-1)?.depth ?? 0) >= block.depth) headings.pop();
        headings.push(block);
        context = headings.map(contextOf).findLast(Boolean);
      } else if (block.type === 'table') for (const row of readRows(block.rows)) add({ ...row, context });
      else refuseStrayRow(block, file);
    }
  }
  return [...found.values()];
}

/** What a table binds, without its layout and notes. */
export function bindingsOf(rows: readonly CommandRow[]): string {
  return rows
    .map(({ context, slot, binding }) => [
      context,
      slot.key,
      binding.state === 'bound' ? binding.command : binding.state,
    ])
    .map((fields) => JSON.stringify(fields))
    .sort()
    .join('\n');
}

function contextOf(heading: Heading): string | undefined {
  const [, bracketed, following] = COMMANDS.exec(titleOf(heading.text)) ?? [];
  return (bracketed ?? following)?.trim();
}

function readRows([header, ...body]: Row[]): CommandRow[] {
  if (!header) return [];
  const columns = columnsOf(header, body);
  // A table typed without a header has its first slot there.
  const headerless =
    slotOf(header.cells[columns.name] ?? '').standard &&
    !COMMAND_HEADER.test(titleOf(header.cells[columns.command] ?? ''));
  return (headerless ? [header, ...body] : body).flatMap(({ line, cells, overflows }) => {
    const named = slotOf(cells[columns.name] ?? '');
    const placeholder = columns.placeholder && !named.standard ? slotOf(cells[1] ?? '') : undefined;
    const slot = placeholder?.key ? placeholder : named;
    const binding: Binding = overflows
      ? {
          state: 'ambiguous',
          problem: 'its row has more cells than the header',
          hint: 'Write each | in a command as \\|.',
        }
      : readBinding(cells[columns.command] ?? '');
    return slot.key ? { slot, binding, line } : [];
  });
}

/** By position, as name, [placeholder,] command, unless the header says otherwise. */
function columnsOf(header: Row, body: Row[]): { name: number; command: number; placeholder?: boolean } {
  const titles = header.cells.map(titleOf);
  const placeholders =
    titles.length > 3 && body.some(({ cells }) => /^\{\{cmd\w+\}\}$/i.test(textOf(cells[1] ?? '')));
  if (titles.length > 2 && (placeholders || titles[1]?.includes('placeholder'))) {
    return { name: 0, command: 2, placeholder: true };
  }
  const command = titles.findIndex((title, index) => index > 0 && COMMAND_HEADER.test(title));
  if (command !== -1) return { name: 0, command };
  const swapped = COMMAND_HEADER.test(titles[0] ?? '') && PROSE_HEADER.test(titles[1] ?? '');
  return swapped ? { name: 1, command: 0 } : { name: 0, command: 1 };
}

/** A blank line or a missing rule turns a row into text, and its check would silently not run. */
function refuseStrayRow(block: Block, file: string): void {
  if (block.type !== 'paragraph' && (block.type !== 'code' || block.fence)) return;
  for (const [offset, line] of block.text.split('\n').entries()) {
    const [name = '', command] = rawCells(line);
    if (command === undefined || !slotOf(name).standard) continue;
    throw ambiguous(
      file,
      block.line + offset,
      `the row for ${slotOf(name).name} is not part of a table`,
      'A table needs a header, a rule with as many cells (| --- | --- |) and no blank line between rows.',
    );
  }
}
