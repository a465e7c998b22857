import type { KeyPath, SetupChange, SetupEntry, SetupFile, SetupPart } from '../../../sdk/index.js';
import { json, setup } from '../../../sdk/kit/index.js';

/** A value of a config file, and where it is written. */
export interface Setting extends SetupEntry {
  value: unknown;
  source: SetupFile;
  path: KeyPath;
}

export function settingIn(source: SetupFile, ...path: KeyPath): Setting | undefined {
  let { value } = source;
  for (const key of path)
    value =
      typeof value === 'object' && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  return value === undefined
    ? undefined
    : { file: source.file, line: source.lineOf(path), value, source, path };
}

/** The setting that counts, of config files that are given nearest first. */
export const settingOf = (configs: SetupFile[], ...path: KeyPath): Setting | undefined =>
  configs.map((config) => settingIn(config, ...path)).find(Boolean);

/** What a table or a list holds, by key. */
export function entriesOf(setting: Setting | undefined): [string, Setting][] {
  if (!setting) return [];
  const { value, source, path } = setting;
  const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(json.isObject(value) ? value : {});
  return keys.flatMap((key) => {
    const entry = settingIn(source, ...path, key);
    return entry ? [[String(key), entry]] : [];
  });
}

export const removal = ({ file, path }: Setting): SetupChange =>
  setup.change(file, `remove ${path.join('.')}`, (source) => setup.remove(source, path));

export const withoutItems = ({ file, path }: Setting, items: readonly string[]): SetupChange =>
  setup.change(file, `remove ${items.join(', ')} from ${path.join('.')}`, (source) =>
    items.reduce((text, item) => setup.replace({ file, text }, path, item, []), source.text),
  );

export const partAt = (
  { file, line }: SetupEntry,
  name: string,
  outcome: SetupPart['outcome'],
): SetupPart => ({
  file,
  line,
  name,
  outcome,
});

export const keyPart = (setting: Setting, outcome: SetupPart['outcome']): SetupPart =>
  partAt(setting, `the key ${setting.path.join('.')}`, outcome);

/** Several keys that are untried for one reason, as one part. */
export function keysPart(settings: Setting[], outcome: string): SetupPart[] {
  const [first] = settings;
  const names = settings.map(({ path }) => path.join('.')).join(', ');
  return first ? [partAt(first, `the key${settings.length > 1 ? 's' : ''} ${names}`, outcome)] : [];
}

/** The entries of a table but for those with these keys. */
export const allBut = (table: Setting | undefined, known: RegExp): Setting[] =>
  entriesOf(table).flatMap(([key, setting]) => (known.test(key) ? [] : setting));
