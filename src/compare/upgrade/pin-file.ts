import type { Settings } from '../../base/config/settings.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { replaceFile } from '../../base/store/state.js';
import { setJson } from '../../base/text/json-edit.js';
import { valueAt } from '../../base/text/json-object.js';
import { parseJsonc } from '../../base/text/jsonc.js';
import { editText, readBytes, readText } from '../../base/text/read-text.js';

export interface Pin {
  adapter: string;
  version: string;
  file: string;
}

/** The pin that is in effect, and the file that has it. */
export async function findPin({ files }: Settings, adapter: string): Promise<Pin | undefined> {
  for (const file of files.toReversed()) {
    const version = pinIn((await readText(file, 'config')) ?? '', file, adapter);
    if (typeof version === 'string') return { adapter, version, file };
  }
  return undefined;
}

/** Replaces the version and no other byte. The file is read anew, since it may have been edited during the checks. */
export async function movePin({ adapter, version, file }: Pin, to: string): Promise<void> {
  const edited = editText((await readBytes(file)) ?? Buffer.alloc(0), file, (text) => {
    if (pinIn(text, file, adapter) === version) return setJson(text, placeOf(adapter), to);
    const message = `${file} no longer pins ${adapter} to ${version}, so it was left as it is.`;
    throw new HarnError('config', message, { hint: 'Run the upgrade again.' });
  });
  await replaceFile(file, edited);
}

const placeOf = (adapter: string): string[] => ['adapters', adapter, 'release'];

const pinIn = (text: string, file: string, adapter: string): unknown =>
  valueAt(parseJsonc(text, file, 'config').value, placeOf(adapter));
