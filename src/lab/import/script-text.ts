import { stringify } from 'yaml';
import { oneLine } from '../../base/text/plain.js';
import type { ImportReport } from './schemas.js';

/** A terminal, an editor or harn's own printing would change these. */
const UNSAFE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff]/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One item of a list. JSON is YAML too, and can escape anything. */
function item(value: object, indent: string): string {
  const json = JSON.stringify(value);
  const isPlain = json.search(UNSAFE) < 0 && !/"(\\[nt]| )+"/.test(json);
  const text = isPlain
    ? stringify([value], { lineWidth: 0, blockQuote: 'literal' })
    : `- ${json.replace(UNSAFE, escaped)}\n`;
  return text.slice(0, -1).replace(/^(?=.)/gm, indent);
}

export const remarkText = ({
  file,
  line,
  step,
  isLeftOut,
  reason,
}: ImportReport['remarks'][number]): string =>
  `${isLeftOut ? 'Left out' : 'May differ'}: ${step} (${oneLine(file.replace(/.*\//, ''))}:${line}). ${reason}`;

/** The script in pieces of whole lines, since all of it may be large. */
export function* scriptText({ adapter, replies, remarks }: ImportReport): Generator<string> {
  yield `# Replays a conversation of ${adapter}. Its steps really happen, so read them first.`;
  for (const remark of remarks) yield `# ${remarkText(remark)}`;
  yield 'replies:';
  for (const { when, steps } of replies) {
    if (when) yield `  - when: ${JSON.stringify(when).replace(UNSAFE, escaped)}`;
    yield when ? '    steps:' : '  - steps:';
    for (const step of steps) yield item(step, '      ');
  }
}
