import { basename } from 'node:path';
import * as z from 'zod';
import type { Host, SetupFile, SetupPart, SetupText } from '../../../sdk/index.js';
import { fields, setup } from '../../../sdk/kit/index.js';
import { keyPart, partAt, settingOf } from './layers.js';

/** In each folder, Codex reads the first of its files that exists, even an empty one. */
export function readInstructions(
  host: Host,
  folders: string[],
  configs: SetupFile[],
): { instructions: SetupText[]; others: SetupPart[] } {
  const fallbacks = fields
    .listOf(z.string())
    .parse(settingOf(configs, 'project_doc_fallback_filenames')?.value);
  const names = [...new Set(['AGENTS.override.md', 'AGENTS.md', ...fallbacks])];
  const budget = settingOf(configs, 'project_doc_max_bytes');
  const instructions: SetupText[] = [];
  const others = budget?.value === 0 ? [keyPart(budget, 'It switches instruction files off.')] : [];
  for (const folder of budget?.value === 0 ? [] : folders) {
    const [first, ...hidden] = setup.find(host, [folder], names);
    if (!first) continue;
    instructions.push(first);
    const name = basename(first.file);
    for (const { file } of hidden.filter(({ text }) => text.trim() && text !== first.text)) {
      const outcome = first.text.trim()
        ? `Codex reads ${name} in its place.`
        : { reason: `The empty ${name} beside it hides it.`, instead: `no ${name}` };
      others.push(partAt({ file, line: 1 }, `the file ${basename(file)}`, outcome));
    }
    const line = first.text.split('\n').findIndex((each) => /^@\S+\.md\s*$/.test(each)) + 1;
    if (line > 0)
      others.push(
        partAt(
          { ...first, line },
          `the imports of ${name}`,
          'Codex expands no @ line. The model gets only the path.',
        ),
      );
  }
  const own = settingOf(configs, 'developer_instructions');
  if (typeof own?.value === 'string') instructions.push({ file: own.file, text: own.value });
  return { instructions, others };
}
