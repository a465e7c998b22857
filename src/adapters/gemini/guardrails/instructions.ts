import { dirname, relative, resolve } from 'node:path';
import * as z from 'zod';
import type { FoundSetup, SetupFile, SetupPart, SetupPlace, SetupText } from '../../../sdk/index.js';
import { fields, markdown, parts, paths, setup } from '../../../sdk/kit/index.js';

const MAX_HOPS = 5;
/** Gemini CLI puts a file, or a remark that it found none, in the place of each such word. */
const IMPORT = /(?<=^|\s)@[a-z./]\S*/gi;

export function readInstructions(
  settings: SetupFile | undefined,
  place: SetupPlace,
): Required<Pick<FoundSetup, 'instructions' | 'others'>> {
  const { host, top } = place;
  const folders = setup.folders(host, top);
  const named = fields
    .listOf(z.string())
    .parse([settings && parts.valueAt(settings, ['context', 'fileName'])].flat());
  const loaded = setup.find(host, folders, [...new Set([...named, 'GEMINI.md'])]);
  const others: SetupPart[] = [];
  const seen = new Set(loaded.map(({ file }) => host.realPath(file)));
  const withImports = ({ file, text }: SetupText, hops = 0): SetupText[] => [
    { file, text: text.replace(IMPORT, '\n') },
    ...(hops < MAX_HOPS ? markdown.imports(text) : []).flatMap(({ word, name, line, looksLikeFile }) => {
      const path = resolve(dirname(file), word);
      const isOwn = !word.startsWith('~') && paths.isWithin(host.realPath(path), [host.realPath(top)]);
      const content = isOwn ? host.readFile(path) : undefined;
      if (content === undefined && looksLikeFile) {
        const meant = [dirname(file), top].map((from) => resolve(from, name)).find(host.readFile);
        const outcome = isOwn
          ? {
              reason: `There is no file ${word} beside ${relative(top, file)}.`,
              instead: meant && `@${relative(dirname(file), meant)}, and then a space`,
            }
          : { reason: 'Gemini CLI imports no file from outside the project.' };
        others.push({ file, line, name: `the import @${name}`, outcome });
      }
      if (content === undefined || seen.has(host.realPath(path))) return [];
      seen.add(host.realPath(path));
      return withImports({ file: path, text: content }, hops + 1);
    }),
  ];
  const instructions = loaded.flatMap((each) => withImports(each));
  // By itself, AGENTS.md is no sign that a project uses Gemini CLI.
  const unloaded = (
    settings || loaded.length > 0 ? setup.find(host, folders, ['AGENTS.md', '.gemini/GEMINI.md']) : []
  )
    .filter(({ file }) => !seen.has(host.realPath(file)))
    .map(({ file }) =>
      parts.wholeFile(file, place, 'Gemini CLI loads it only if context.fileName or an import names it.'),
    );
  return { instructions, others: [...others, ...unloaded] };
}
