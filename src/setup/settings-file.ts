import { type ParseError, type ParseOptions, parse } from 'jsonc-parser';
import {
  decodeText,
  type Encoding,
  encodeText,
  encodingOf,
  markOf,
  readBytes,
} from '../base/text/read-text.js';
import type { Hooks } from '../sdk/index.js';

/** A vendor's settings, with what it takes to save them again as they were. */
export interface SettingsFile {
  /** Absent when there is no such file. */
  text?: string;
  encoding: Encoding;
  bom: boolean;
}

type Quirk = NonNullable<Hooks['tolerates']>[number];

const QUIRKS: Record<Quirk, string> = {
  comments: 'comments',
  'trailing-commas': 'a trailing comma',
  bom: 'a byte order mark',
  'utf-16': 'UTF-16 text',
};

export async function readSettingsFile(path: string): Promise<SettingsFile> {
  const bytes = await readBytes(path);
  if (!bytes) return { encoding: 'utf-8', bom: false };
  return {
    text: decodeText(bytes, path, 'config'),
    encoding: encodingOf(bytes),
    bom: Boolean(markOf(bytes)),
  };
}

export function encode({ text = '', encoding, bom }: SettingsFile): Buffer {
  return encodeText(bom ? `\ufeff${text}` : text, encoding);
}

/** harn reads more than the vendors do. Says so when the vendor would skip the file, hooks and all. */
export function unreadableByVendor(
  { text = '', encoding, bom }: SettingsFile,
  hooks: Hooks,
): string | undefined {
  const fails = (options: ParseOptions): boolean => {
    const errors: ParseError[] = [];
    parse(text, errors, { allowEmptyContent: true, ...options });
    return errors.length > 0;
  };
  const present: Record<Quirk, boolean> = {
    comments: fails({ disallowComments: true, allowTrailingComma: true }),
    'trailing-commas': fails({}),
    bom,
    'utf-16': encoding !== 'utf-8',
  };
  const found = (Object.keys(QUIRKS) as Quirk[]).filter(
    (name) => present[name] && !hooks.tolerates?.includes(name),
  );
  if (found.length === 0) return undefined;
  const what = found.map((name) => QUIRKS[name]).join(' and ');
  return `${hooks.file} holds ${what}, so the vendor may skip all of it. Save it as plain JSON in UTF-8.`;
}
