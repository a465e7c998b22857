import { digestOfBytes } from '../../base/store/digest.js';
import { lineAt } from '../../base/text/jsonc.js';
import { decodeText } from '../../base/text/read-text.js';
import { ambiguous } from '../ambiguous.js';
import { type Field, readFrontMatter } from '../markdown/front-matter.js';
import { titleOf } from '../markdown/inline.js';
import { type Block, findSections, flatten, parseMarkdown, type Section } from '../markdown/markdown.js';
import { readMetadata } from './metadata.js';
import { type PasteSlot, readPasteSlots } from './paste-slots.js';
import { findOpenQuestions, type OpenQuestion } from './questions.js';
import { isSlotName } from './slot-label.js';

export interface Task {
  /** As shown to people. */
  file: string;
  digest: string;
  status: { value: string; offset: number; final: 'done' | 'closed' };
  /** The type that picks a suite, in lower case. */
  type?: { value: string; line: number };
  branch?: string;
  /** Whether it has a section for verification. */
  verifies: boolean;
  pasteSlots: PasteSlot[];
  /** Slots that its proof bindings name, as in `test:cmdTest:a.spec.ts`. */
  boundProofs: string[];
  openQuestions: OpenQuestion[];
}

const VERIFICATION = /^(verification (outputs?|matrix)\b|(verify|verification)( ?\(.*\))?$)/;
const THIRD_GENERATION_STATUS = /^(ready|running|review-ready|closed)$/i;

/** Reads a task file of any of the three generations. What it cannot read is thrown, with file and line. */
export function parseTask(bytes: Uint8Array, file: string): Task {
  const text = decodeText(bytes, file, 'ambiguous');
  const front = readFrontMatter(text, file);
  const blocks = parseMarkdown(front?.body ?? text, file);
  const unclosed = flatten(blocks).find((block) => block.type === 'code' && block.fence?.closed === false);
  if (unclosed) {
    const hint = 'Close it. In a list item, indent every line of the block as far as its fence.';
    throw ambiguous(file, unclosed.line, 'this code block is never closed', hint);
  }

  const fields = [...(front?.fields ?? []), ...readMetadata(blocks, text)];
  const only = (matches: (field: Field) => boolean): Field | undefined => {
    const [first, second] = fields.filter(matches);
    if (!first || !second) return first;
    const problem = `the ${first.name} is given twice, here and on line ${lineAt(text, first.offset)}`;
    throw ambiguous(file, lineAt(text, second.offset), problem, 'Keep one of them.');
  };
  const status = only(({ name }) => name === 'status');
  if (!status?.value) {
    const [line, problem] = status
      ? [lineAt(text, status.offset), 'the status is not one word']
      : [1, 'the task has no status'];
    throw ambiguous(
      file,
      line,
      problem,
      'Write "- Status: active" under "## Metadata", or "status: ready" in front matter.',
    );
  }
  const type = only(
    ({ name, value }) => /^task[_-]?kind$/.test(name) || (name === 'type' && value?.toLowerCase() !== 'task'),
  );
  if (type && type.value === undefined) {
    throw ambiguous(
      file,
      lineAt(text, type.offset),
      'the type is not one word',
      'Name one type, such as feature or fix.',
    );
  }

  const sections = findSections(blocks, (heading) => VERIFICATION.test(titleOf(heading.text)));
  const titled = (start: string): boolean =>
    sections.some(({ heading }) => titleOf(heading.text).startsWith(start));
  const third =
    Boolean(front?.fields.includes(status)) &&
    !type?.name.endsWith('kind') &&
    !titled('verification matrix') &&
    (titled('verify') || THIRD_GENERATION_STATUS.test(status.value));
  const pasteSlots = sections.flatMap((section) => readPasteSlots(section.blocks, third || titled('verify')));
  return {
    file,
    digest: digestOfBytes(bytes),
    status: { value: status.value, offset: status.offset, final: third ? 'closed' : 'done' },
    type: type?.value
      ? { value: type.value.toLowerCase().replace(/[ _]/g, '-'), line: lineAt(text, type.offset) }
      : undefined,
    branch: only(({ name }) => name === 'branch')?.value,
    verifies: sections.length > 0,
    pasteSlots: pasteSlots.length > 0 ? pasteSlots : straySlots(blocks),
    boundProofs: boundProofs(fields, sections),
    openQuestions: findOpenQuestions(blocks),
  };
}

/** A renamed heading must not hide the slots below it. Progress checklists, which also name slots, are not them. */
function straySlots(blocks: readonly Block[]): PasteSlot[] {
  const checklist = new Set(
    findSections(blocks, (heading) => /checklist|plan|progress/.test(titleOf(heading.text))).flatMap(
      (section) => section.blocks,
    ),
  );
  const others = blocks.filter((block) => block.type !== 'quote' && !checklist.has(block));
  return readPasteSlots(others, true).filter(({ title }) => /cmd/i.test(title) && isSlotName(title));
}

function boundProofs(fields: readonly Field[], sections: readonly Section[]): string[] {
  const sources = [
    ...fields.filter(({ name }) => name === 'verification_bindings').map(({ source }) => source),
    ...sections.flatMap(({ blocks }) =>
      blocks.flatMap((block) => (block.type === 'table' ? block.rows.flatMap((row) => row.cells) : [])),
    ),
  ];
  return [...new Set(sources.flatMap((source) => source.match(/(?<=\w:)cmd\w+/gi) ?? []))];
}
