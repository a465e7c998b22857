import type { Defect, FoundSetup, KeyPath, SetupFile, SetupPart, SetupPlace } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';

/** What one kind of file adds to a setup. */
export type Found = Partial<
  Pick<FoundSetup, 'files' | 'rules' | 'hooks' | 'servers' | 'instructions' | 'texts' | 'helpers' | 'others'>
>;

export interface Place extends SetupPlace {
  /** Where settings and hooks are read, and hooks run: the repository's top, or else the working folder. */
  root: string;
  /** From the working folder up to that. */
  folders: readonly string[];
}

export const { listOr, objectOr } = json;

export const textsIn = (value: unknown): string[] => listOr(value).filter((each) => typeof each === 'string');

/** Whether a file was written for Copilot, and not for another agent. */
export const isOwn = (file: string, { root }: Place): boolean =>
  /\/\.github\/|\/\.copilotignore$/.test(`/${file.slice(root.length)}`);

/** What Copilot drops of another agent's file is no mistake of its author's. */
export const dropped = (file: string, place: Place, defect: Defect): Defect | string =>
  isOwn(file, place) ? defect : defect.reason;

const STRICT = 'Copilot drops the whole file in silence, since it';

/** Why Copilot does not read this file as JSON, if it does not. */
export function jsonFault(source: SetupFile): SetupPart | undefined {
  if (!source.mark && json.parse(source.text) !== undefined) return undefined;
  const part = (name: string, line: number, defect: Defect): SetupPart => ({
    file: source.file,
    line,
    name,
    outcome: defect,
  });
  if (source.fault)
    return part('broken JSON', source.fault.line, {
      reason: `${STRICT} is not JSON: ${source.fault.message}.`,
    });
  if (source.mark === 'utf-16') return part('text in UTF-16', 1, { reason: `${STRICT} is saved as UTF-16.` });
  if (source.mark)
    return part('a byte order mark', 1, {
      reason: `${STRICT} starts with a byte order mark.`,
      mend: setup.change(source.file, 'remove the byte order mark', ({ text }) =>
        text.replace(/^\ufeff/, ''),
      ),
    });
  const [comma] = setup.trailingComma(source, `${STRICT} has a trailing comma.`);
  const has = source.value === undefined ? 'is empty' : 'has a comment';
  return comma ?? part('text that is not JSON', 1, { reason: `${STRICT} ${has}.` });
}

/** A fault of a whole file, as an entry of the setup. */
export const faultPart = (fault: SetupPart, place: Place): SetupPart => ({
  ...fault,
  outcome: typeof fault.outcome === 'string' ? fault.outcome : dropped(fault.file, place, fault.outcome),
});

/** The defect of a key that is a slip away from a known one. */
export function misspelt(source: SetupFile, path: KeyPath, known: readonly string[], reason: string): Defect {
  const key = String(path.at(-1));
  const instead = parts.nearest(key, known);
  if (!instead) return { reason };
  return { reason, instead, mend: setup.renaming(source.file, path, instead) };
}
