import type { Field } from '../markdown/front-matter.js';
import { titleOf } from '../markdown/inline.js';
import { type Block, findSections, flatten } from '../markdown/markdown.js';

/** `- Name: value`, with any bullet mark, and with emphasis or backticks around either part. */
const FIELD = /^[^\p{L}]{0,40}(status|type|branch)[*_`\s]{0,8}:[*_`\s]*/iu;
const STATUS = /^\p{L}[\p{L}\d-]*(?:[ _]\p{L}+){0,3}/u;
/** After a value come only closing marks and a remark. `active | done` is still the template. */
const REMARK = /^[*_`\s]*($|[(—–#.]|- |<!--|\p{Extended_Pictographic})/u;

/** Reads one line of a Metadata section. `offset` counts from the start of that line. */
function readMetadataLine(line: string): Field | undefined {
  const match = FIELD.exec(line);
  if (!match?.[1]) return undefined;
  const name = match[1].toLowerCase();
  const source = line.slice(match[0].length);
  const word = (name === 'branch' ? /^[^\s*`]+/ : STATUS).exec(source)?.[0];
  const value = word && REMARK.test(source.slice(word.length)) ? word : undefined;
  return { name, value, source, offset: match[0].length };
}

/** The fields under `## Metadata`, where the first generation of task files keeps status and type. */
export function readMetadata(blocks: readonly Block[], text: string): Field[] {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const sections = findSections(blocks, (heading) => titleOf(heading.text) === 'metadata');
  return flatten(sections.flatMap((section) => section.blocks)).flatMap((block) => {
    // A rule straight under a line makes a heading of it.
    if (block.type !== 'paragraph' && block.type !== 'heading') return [];
    return block.text.split('\n').flatMap((_, index) => {
      const start = starts[block.line - 1 + index] ?? 0;
      const field = readMetadataLine(text.slice(start, starts[block.line + index]));
      return field ? { ...field, offset: start + field.offset } : [];
    });
  });
}
