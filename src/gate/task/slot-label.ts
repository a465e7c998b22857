import { spansOf, splitCheckbox } from '../markdown/inline.js';
import { slotOf } from '../table/slots.js';

/** The line that opens a paste slot. */
export interface Label {
  /** The slots or commands that it names. Empty for a slot such as `Regression test:`. */
  names: string[];
  /** What follows the first name. */
  rest: string;
  /** The label for people. */
  title: string;
}

const QUALIFIER = /^\P{L}*((run|ran|final|baseline|merged|per[- ]\p{L}+|[a-z]+-\d+)\P{L}*)*$/iu;
const BARE_NAME = /^((?:(?:final|baseline|per-\w+) )?)(\{\{[^{}]+\}\}|[\w:-]*\w)(?=\s*($|[(:→—–]|->|- ))/i;
export const OPENS_SLOT: RegExp = /(:|→|[-=]>)$/;

/** Whether text is spelled as a slot, and so is no shell command or file name. */
export function isSlotName(text: string): boolean {
  return (
    /^(merged[:-])?(\{\{\s*cmd\w+\s*\}\}|cmd\w+)$/i.test(text) ||
    (/^[\w{}:-]+( \w+)?$/.test(text) && slotOf(text).standard)
  );
}

/** Reads text as a label. Gives `undefined` for a remark, which asks for no paste. */
export function readLabel(source: string): Label | undefined {
  const spans = spansOf(splitCheckbox(source).rest.slice(0, 4000));
  const join = (from: number, to?: number): string =>
    spans
      .slice(from, to)
      .map(({ text }) => text)
      .join('');
  const whole = join(0).trim();
  if (/^\([^()]*\)$/.test(whole)) return undefined;

  const placeholders: string[] =
    whole
      .split('\n', 1)[0]
      ?.split(/:\s|→/, 1)[0]
      ?.match(/\{\{\s*cmd\w+\s*\}\}/gi) ?? [];
  const label = (name: string, rest: string): Label => ({
    names: [...new Set([name, ...placeholders])],
    rest,
    title: name,
  });
  const first = spans.findIndex((span) => span.code);
  const [lead, code = '', rest] = [join(0, first), spans[first]?.text.trim(), join(first + 1)];
  const named = first !== -1 && !/^n\/a/i.test(code);
  if (named && lead.length < 40 && QUALIFIER.test(lead)) return label(code, rest);

  const bare = BARE_NAME.exec(whole);
  if (bare?.[2] && isSlotName(bare[2])) return label(bare[2], whole.slice(bare[0].length));
  if (named && (placeholders.includes(code) || (OPENS_SLOT.test(whole) && !/[:→]/.test(lead))))
    return label(code, rest);

  const title = whole.split(/[:→\n]/, 1)[0]?.trim() ?? '';
  const asksForPaste =
    OPENS_SLOT.test(whole) || /\[paste|:\s*n\/a\b/i.test(whole) || /^git status\b/i.test(whole);
  return asksForPaste ? { names: [...placeholders], rest: whole.slice(title.length), title } : undefined;
}
