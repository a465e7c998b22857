import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { diffLines } from 'diff';
import { orUndefined } from '../../base/errors/or-undefined.js';
import { isWithin } from '../../base/paths.js';
import { hideSecrets, REDACTED } from '../../base/text/secrets.js';
import type { Host } from '../../sdk/index.js';
import { open } from '../../sdk/kit/setup/files.js';
import { keyOf, ROLES, type Step } from './choose.js';

/** A file as harn found it. Its text keeps a byte order mark. */
export interface Original {
  /** Absent if there was no file. */
  bytes?: Buffer;
  text: string;
  /** It changed after harn had started, and before harn read it. */
  wasTouched: boolean;
}

/** Works out the project's files with some steps made. Nothing is written. */
export interface Drafts {
  original(path: string): Original;
  /** The texts that differ, by their real paths. */
  of(plan: readonly Step[]): Map<string, string>;
  /** The lines of its file that a step of a plan has made, or before which it took something out. */
  linesOf(step: Step, plan: readonly Step[]): number[];
  /** Whether a step changes anything, after these others. */
  isNews(step: Step, plan?: readonly Step[]): boolean;
  /** Why a step must never be made. */
  refusal(step: Step): string | undefined;
}

export function openDrafts({ realPath, home }: Host, top: string, startedAt: number): Drafts {
  const originals = new Map<string, Original>();
  const original: Drafts['original'] = (path) => {
    const read = (): Original => {
      const stats = orUndefined(() => statSync(path));
      const bytes = stats?.isFile() ? readFileSync(path) : undefined;
      return {
        bytes,
        text: bytes?.toString() ?? '',
        wasTouched: (stats?.mtimeMs ?? 0) > startedAt && (stats?.mtimeMs ?? 0) <= Date.now(),
      };
    };
    return originals.get(path) ?? (originals.set(path, read()).get(path) as Original);
  };
  // A search makes each step on the same text hundreds of times, and each time the file is parsed.
  const made = new Map<string, string>();
  const apply = (text: string, step: Step): string => {
    const key = `${keyOf(step)}\0${text}`;
    if (!made.has(key)) made.set(key, step.apply(text));
    return made.get(key) as string;
  };
  const textOf = (path: string, plan: readonly Step[]): string =>
    ROLES.flatMap((role) => plan.filter((step) => step.role === role && realPath(step.file) === path)).reduce(
      apply,
      original(path).text,
    );
  return {
    original,
    of: (plan) =>
      new Map(
        [...new Set(plan.map(({ file }) => realPath(file)))]
          .sort()
          .map((path): [string, string] => [path, textOf(path, plan)])
          .filter(([path, text]) => text !== original(path).text),
      ),
    linesOf(step, plan) {
      const path = realPath(step.file);
      const without = textOf(
        path,
        plan.filter((other) => other !== step),
      );
      // An item that is added to a list also puts a comma after the one before.
      const bare = (text: string): string => text.replace(/,(?=[ \t]*\r?$)/gm, '');
      let line = 1;
      return diffLines(bare(without), bare(textOf(path, plan))).flatMap(({ added, removed, count }) => {
        if (removed) return line;
        line += count;
        return added ? Array.from({ length: count }, (_, at) => line - count + at) : [];
      });
    },
    isNews(step, plan = []) {
      const text = textOf(realPath(step.file), plan);
      return apply(text, step) !== text;
    },
    refusal(step) {
      const path = realPath(step.file);
      const name = relative(top, step.file);
      if (!isWithin(path, [top])) return `${name} lies outside the project, where harn changes nothing.`;
      const { bytes, text } = original(path);
      if (bytes && (!isUtf8(bytes) || bytes.includes(0)))
        return `${name} is not UTF-8, which a patch must be.`;
      const fault = /\.(jsonc?|toml)$/.test(path) && open({ file: path, text }).fault;
      if (fault) return `${name}:${fault.line} is ${fault.message}, so harn cannot edit the file.`;
      const adds = (word: string, prepare = (each: string) => each): boolean =>
        prepare(apply(text, step)).split(word).length > prepare(text).split(word).length;
      if (adds(REDACTED, hideSecrets)) return `It would put a secret into ${name}.`;
      return [top, home, `~/${relative(home, top)}`].some((folder) => folder !== '/' && adds(`${folder}/`))
        ? `It would put a path of this machine into ${name}.`
        : undefined;
    },
  };
}
