import { relative } from 'node:path';
import { formatPatch, structuredPatch } from 'diff';
import { hideSecrets } from '../../base/text/secrets.js';
import type { Drafts } from './draft.js';

/** Some lines of a changed file, and what they are for. */
export interface Purpose {
  path: string;
  lines: readonly number[];
  /** Such as "closes push". */
  words: readonly string[];
}

/** Fewer lines around a change, where the usual three would show a secret. `git apply` needs at least one. */
const CONTEXTS = [3, 2, 1];

/** The patch for `git apply`. Each hunk says after its line numbers what it is for. */
export function patchOf(
  texts: ReadonlyMap<string, string>,
  { original }: Pick<Drafts, 'original'>,
  top: string,
  purposes: readonly Purpose[],
): string {
  return [...texts]
    .map(([path, text]) => {
      const name = relative(top, path);
      const old = original(path);
      const patches = CONTEXTS.map((context) => {
        const patch = structuredPatch(
          old.bytes ? `a/${name}` : '/dev/null',
          `b/${name}`,
          old.text,
          text,
          undefined,
          undefined,
          { context },
        );
        const labels = patch.hunks.map(({ newStart, newLines }) => {
          const own = purposes.filter(
            (each) =>
              each.path === path &&
              each.lines.some((line) => line >= newStart && line <= newStart + newLines),
          );
          return [...new Set(own.flatMap(({ words }) => words))].join(', ');
        });
        return formatPatch({ ...patch, isGit: true, isCreate: !old.bytes }).replace(
          /^@@ .* @@$/gm,
          (header) => `${header} ${labels.shift()}`.trimEnd(),
        );
      });
      return patches.find((patch) => hideSecrets(patch) === patch) ?? patches.at(-1);
    })
    .join('');
}
