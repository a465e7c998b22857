import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { Settings } from '../config/settings.js';
import { HarnError } from '../errors/harn-error.js';
import { replaceFile } from '../store/state.js';
import { decodeText, encodeText, encodingOf, readBytes } from '../text/read-text.js';

export interface Pin {
  adapter: string;
  version: string;
  file: string;
}

/** The pin that is in effect, and the file that has it. */
export async function findPin({ files }: Settings, adapter: string): Promise<Pin | undefined> {
  for (const file of files.toReversed()) {
    const { node } = await readPin(file, adapter);
    if (node) return { adapter, version: node.value, file };
  }
  return undefined;
}

/** Replaces the version and no other byte. The file is read anew, since it may have been edited during the checks. */
export async function movePin({ adapter, version, file }: Pin, to: string): Promise<void> {
  const { bytes, text, node } = await readPin(file, adapter);
  if (node?.value !== version) {
    throw new HarnError(
      'config',
      `${file} no longer pins ${adapter} to ${version}, so it was left as it is.`,
      {
        hint: 'Run the upgrade again.',
      },
    );
  }
  const encoding = encodingOf(bytes);
  const byteOrderMark = bytes.subarray(0, bytes.length - encodeText(text, encoding).length);
  const edited = text.slice(0, node.offset) + JSON.stringify(to) + text.slice(node.offset + node.length);
  await replaceFile(file, Buffer.concat([byteOrderMark, encodeText(edited, encoding)]));
}

async function readPin(file: string, adapter: string): Promise<{ bytes: Buffer; text: string; node?: Node }> {
  const bytes = (await readBytes(file)) ?? Buffer.alloc(0);
  const text = decodeText(bytes, file, 'config');
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return { bytes, text, node: tree && findNodeAtLocation(tree, ['adapters', adapter, 'release']) };
}
