import { splitCheckbox, textOf, titleOf } from '../markdown/inline.js';
import { type Block, flatten, type Row } from '../markdown/markdown.js';
import { announcesEvidence, excuseIn, holdsOutput, isPlaceholder } from './evidence.js';
import { isSlotName, type Label, OPENS_SLOT, readLabel } from './slot-label.js';

/** Something that a task says it verified. What is pasted never counts as a pass; it only must be there. */
export interface PasteSlot extends Pick<Label, 'names' | 'title'> {
  line: number;
  filled: boolean;
  /** The reason given with `n/a`. */
  excuse?: string;
}

const PASTE_HERE = /^[[<] ?paste/i;
/** An address on this machine is where a check runs, and no record of it. */
const LINK = /\bhttps?:\/\/(?!localhost\b|127\.|0\.0\.0\.0)\w/i;

/**
 * The paste slots among the blocks of a verification section. With `links`, as under Verify, a URL is evidence too,
 * and one block below a list speaks for all of its items.
 */
export function readPasteSlots(blocks: readonly Block[], links: boolean): PasteSlot[] {
  const slots: PasteSlot[] = [];
  const note = (slot: PasteSlot, text: string): void => {
    slot.excuse ??= excuseIn(text);
    slot.filled ||= slot.excuse !== undefined || (links && LINK.test(text));
  };
  const open = ({ names, title, rest }: Label, line: number): PasteSlot => {
    // `{{test-or-command}}` is the template's own word: no output can belong to it.
    const template = /^\{\{.*\}\}$/.test(title) && !isSlotName(title);
    const slot = { names: template ? [] : names, title, line, filled: false };
    slots.push(template ? { ...slot } : slot);
    note(slot, rest);
    return slot;
  };

  /** Evidence goes to the slot that was opened last, so a fence counts whether or not it is indented. */
  const walk = (siblings: readonly Block[], owner?: PasteSlot): void => {
    let current = owner;
    // A slot that a heading or a paragraph opened owns the list below it.
    let lead = owner;
    // Prose is about the slot that its list item or its heading opened. Elsewhere it starts another subject.
    let enclosing = owner;
    let listed: PasteSlot[] = [];
    for (const block of siblings) {
      if (block.type === 'quote') walk(block.children, current);
      else if (block.type === 'item') {
        current = readItem(block.children, block.line, lead);
        if (current) listed.push(current);
      } else if (block.type === 'table') for (const slot of readMatrix(block.rows)) slots.push(slot);
      else if (block.type === 'code' && current) {
        const filled = holdsOutput(block.text);
        for (const slot of [current, ...(links ? listed : [])]) slot.filled ||= filled;
        listed = [];
      } else if ('text' in block) {
        const label = block.type === 'code' ? undefined : readLabel(block.text);
        const text = block.type === 'code' ? block.text.trim() : textOf(block.text);
        const alone = block.type === 'heading' || OPENS_SLOT.test(text) || excuseIn(label?.rest ?? '');
        if (label && label.names.length > 0 && (alone || (isSlotName(label.title) && !label.rest.trim()))) {
          current = open(label, block.line);
          [lead, listed] = [current, []];
          if (block.type === 'heading') enclosing = current;
        } else if (block.type === 'heading') [current, lead, enclosing, listed] = [owner, owner, owner, []];
        else if (
          current &&
          (current === enclosing || announcesEvidence(text) || excuseIn(text) || isPlaceholder(text))
        )
          note(current, text);
        else if (current) [current, lead, listed] = [enclosing, enclosing, []];
        else if (PASTE_HERE.test(text)) {
          slots.push({ names: [], title: text, line: block.line, filled: false });
        }
      }
    }
  };

  const readItem = (children: readonly Block[], line: number, owner?: PasteSlot): PasteSlot | undefined => {
    const [first, ...rest] = children;
    if (first?.type !== 'paragraph') {
      walk(children, owner);
      return owner;
    }
    const label = readLabel(first.text);
    const { box, rest: source } = splitCheckbox(first.text);
    const groups = (): boolean =>
      flatten(rest).some((block) => block.type === 'paragraph' && readLabel(block.text)?.names.length);
    // Below a slot, only a slot's name opens another: the rest is its evidence.
    const opens = owner ? label?.names.some(isSlotName) : label && (label.names.length > 0 || !groups());
    let slot = owner;
    if (label && opens) slot = open(label, line);
    else if (owner) note(owner, textOf(source));
    else if (box && !label)
      slots.push({ names: [], title: textOf(source), line, filled: !isPlaceholder(textOf(source)) });
    walk(rest, slot);
    return slot;
  };
  walk(blocks);
  return slots;
}

/** A table of proofs. A row is a slot when its first cell names one, or it has a column for the output. */
function readMatrix([header, ...rows]: Row[]): PasteSlot[] {
  const column =
    header?.cells.findLastIndex((cell) => /^(actual|output|evidence|paste)/.test(titleOf(cell))) ?? -1;
  return rows.flatMap(({ cells, line }) => {
    const [title = '', ...others] = cells.map(textOf);
    const names = isSlotName(title) ? [title] : [];
    const proofs = column > 0 ? others.slice(column - 1, column) : others;
    const placeholder = others.some((cell) => PASTE_HERE.test(cell));
    const filled = !placeholder && proofs.some(holdsOutput);
    if (names.length === 0 && (filled || !(placeholder || (column > 0 && title)))) return [];
    return { names, title, line, filled, excuse: proofs.map(excuseIn).find(Boolean) };
  });
}
