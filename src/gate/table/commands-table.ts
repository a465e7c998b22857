import { ambiguous } from '../ambiguous.js';
import { titleOf } from '../markdown/inline.js';
import {
  type Block,
  findSections,
  flatten,
  type Heading,
  parseMarkdown,
  rawCells,
  type Section,
} from '../markdown/markdown.js';
import { hasCommand } from './choose.js';
import { isCommandHeader, startsAsCode } from './columns.js';
import { type CommandRow, readRows } from './rows.js';
import { slotOf, TEST } from './slots.js';
import { mentionsTests } from './words.js';

/** `Commands`, alone or as `Commands (web)`, `Commands: web`, `Commands - web` or `Commands for web`. */
const COMMANDS = /^commands(?: ?\((.+)\)|(?: ?[:–—]| -| for) (.+))?$/;
const ABOUT_COMMANDS = /\b(commands?|scripts?|quick ref\w*|test\w*|verif\w+|checks|develop\w*)\b/;
/** What stands under such a heading is listed, and runs only if the config names it. */
const OFF_LIMITS =
  /\b(deploy\w*|releas\w+|publish\w*|production|danger\w*|never|don.t|do not|avoid|forbidden|deprecated|legacy|slash|troubleshoot\w*)\b/;

export interface Commands {
  rows: CommandRow[];
  /** Whether a table stands under a Commands heading. */
  headed: boolean;
}

/** The rows of a file's tables of commands. An unclear row is kept as such: it may never be needed. */
export function parseCommands(text: string, file: string): Commands {
  const blocks = parseMarkdown(text, file);
  const sections = findSections(blocks, (heading) => COMMANDS.test(titleOf(heading.text)));
  const main = readHeaded(blocks, sections, file);
  const inside = new Set(sections.flatMap((section) => section.blocks));
  const others = readOthers(
    blocks.filter((block) => !inside.has(block)),
    file,
    main.length === 0,
  );
  if (main.length === 0) return { rows: others, headed: false };

  // Beside a Commands table, the other tables matter only for the tests that they could hide.
  const tested = main.some((row) => row.declared && row.slot.name === TEST && hasCommand(row));
  const tests = others
    .filter(({ reading }) => reading.role === TEST)
    .map(
      (row): CommandRow =>
        tested && row.reading.form === 'plain' ? { ...row, reading: { role: TEST, form: 'extra' } } : row,
    );
  return { rows: [...main, ...tests], headed: true };
}

function readHeaded(blocks: readonly Block[], sections: readonly Section[], file: string): CommandRow[] {
  const found = new Map<string, CommandRow>();
  const add = (row: CommandRow): void => {
    const id = row.declared ? `${row.context ?? ''}\n${row.slot.key}` : String(found.size);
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
  for (const section of sections) {
    const headings: Heading[] = [section.heading];
    let context = contextOf(section.heading);
    for (const block of flatten(section.blocks)) {
      if (block.type === 'heading') {
        while (headings.length > 1 && (headings.at(-1)?.depth ?? 0) >= block.depth) headings.pop();
        headings.push(block);
        context = headings.map(contextOf).findLast(Boolean);
      } else if (block.type === 'table') {
        for (const row of readRows(block.rows))
          add(placed({ ...row, context: row.context ?? context }, headings));
      } else refuseStrayRow(block, file);
    }
  }
  return [...found.values()];
}

/** Tables under any other heading, such as `Key commands`, where the header or the heading speaks of commands. */
function readOthers(blocks: readonly Block[], file: string, refusesStrays: boolean): CommandRow[] {
  let headings: Heading[] = [];
  return flatten(blocks).flatMap((block) => {
    if (block.type === 'heading')
      headings = [...headings.filter(({ depth }) => depth > 1 && depth < block.depth), block];
    const titles = headings.map(({ text }) => titleOf(text)).join(' ');
    if (refusesStrays && /\bcommands\b/.test(titles)) refuseStrayRow(block, file);
    if (block.type !== 'table') return [];
    const labelled = block.rows[0]?.cells.some((cell) => isCommandHeader(cell));
    if (!labelled && !ABOUT_COMMANDS.test(titles)) return [];
    const coded = new Set(block.rows.flatMap(({ line, cells }) => (cells.some(startsAsCode) ? line : [])));
    // Without such a header, a cell may as well hold a path or the name of a tool.
    const isCommand = ({ binding, line }: CommandRow): boolean =>
      coded.has(line) &&
      (binding.state !== 'bound' || / |^\.\//.test(binding.command) || /\bcommands\b/.test(titles));
    return readRows(block.rows)
      .filter((row) => labelled || isCommand(row))
      .map((row) => placed({ ...row, declared: false }, headings));
  });
}

function placed(row: CommandRow, headings: readonly Heading[]): CommandRow {
  const offLimits = headings.some(({ text }) => OFF_LIMITS.test(titleOf(text)) && !/build|test/i.test(text));
  return offLimits ? { ...row, reading: { ...row.reading, form: 'unsafe' } } : row;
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

/** A blank line or a missing rule turns a row into text, and its check would silently not run. */
function refuseStrayRow(block: Block, file: string): void {
  if (block.type !== 'paragraph' && (block.type !== 'code' || block.fence)) return;
  for (const [offset, line] of block.text.split('\n').entries()) {
    const [name = '', command] = rawCells(line);
    const isRow = slotOf(name).standard || (/^\s*\|/.test(line) && mentionsTests(line));
    if (command === undefined || !isRow) continue;
    throw ambiguous(
      file,
      block.line + offset,
      `the row for ${slotOf(name).name} is not part of a table`,
      'A table needs a header, a rule with as many cells (| --- | --- |) and no blank line between rows.',
    );
  }
}
