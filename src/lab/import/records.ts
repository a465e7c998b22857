import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { HarnError } from '../../base/errors/harn-error.js';
import { orUndefined } from '../../base/errors/or-undefined.js';
import { ioError, isMissing } from '../../base/errors/system-error.js';
import { createLineSplitter } from '../../base/process/lines.js';
import { isObject, tryParse } from '../../base/text/json-object.js';
import { encodingOf } from '../../base/text/read-text.js';

const MAX_LINE_MIB = 32;

export const STORED_HINT =
  'Name a conversation as its CLI stored it: a .jsonl file, with one JSON object on each line.';

/** The objects of a JSON Lines file, with no more than a line in memory. */
export async function* recordsOf(
  file: string,
): AsyncGenerator<{ line: number; record: Record<string, unknown> }> {
  const splitter = createLineSplitter(MAX_LINE_MIB << 20);
  let line = 0;
  let hasRecords = false;
  function* parse(texts: string[]): Generator<{ line: number; record: Record<string, unknown> }> {
    for (const text of texts) {
      line += 1;
      if (text.trim() === '') continue;
      const record = tryParse(text);
      if (!isObject(record)) {
        const hint = hasRecords
          ? 'The file is damaged or cut off. Mend or remove that line in a copy.'
          : STORED_HINT;
        throw new HarnError('usage', `${file}:${line}: this line is not a JSON object.`, { hint });
      }
      hasRecords = true;
      yield { line, record };
    }
  }
  for await (const text of textOf(file)) {
    yield* parse(splitter.add(Buffer.from(text.replace(/\r(?=[^\n])/g, '\n'))));
    if (splitter.overflowed())
      throw new HarnError('limit', `${file}:${line + 1}: this line is longer than ${MAX_LINE_MIB} MiB.`, {
        hint: 'Remove it in a copy of the file.',
      });
  }
  yield* parse(splitter.flush());
}

async function* textOf(file: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  const decode = (chunk?: Buffer): string => {
    const text = orUndefined(() => decoder?.decode(chunk, { stream: chunk !== undefined }) ?? '');
    if (text !== undefined) return text;
    throw new HarnError('usage', `${file} is not ${decoder?.encoding.toUpperCase()} text.`, {
      hint: 'Unpack it if it is compressed, or save it as UTF-8.',
    });
  };
  try {
    for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(encodingOf(chunk), { fatal: true });
      yield decode(chunk);
    }
    yield decode();
  } catch (error) {
    if (error instanceof HarnError) throw error;
    throw isMissing(error)
      ? new HarnError('usage', `${file} does not exist.`, { hint: 'Check the path.' })
      : ioError(`read ${file}`, error);
  }
}
