import { MAX_FILE_BYTES } from '../base/text/read-text.js';
import { importConversation } from '../lab/import/import.js';
import { remarkText, scriptText } from '../lab/import/script-text.js';
import type { Adapter } from '../sdk/index.js';
import type { Answer } from './harn-command.js';
import { printLines, warn } from './output/output.js';

const MAX_WARNINGS = 20;

/** What `harn mock --import` answers. */
export async function answerImport(file: string, adapters: readonly Adapter[]): Promise<Answer> {
  const report = await importConversation(file, adapters, process.env);
  const { remarks } = report;
  async function text(): Promise<[]> {
    let bytes = 0;
    for (const piece of scriptText(report)) {
      bytes += Buffer.byteLength(piece) + 1;
      await printLines([piece]);
    }
    remarks.slice(0, MAX_WARNINGS).map(remarkText).forEach(warn);
    if (remarks.length > MAX_WARNINGS)
      warn(`The script's first lines name ${remarks.length - MAX_WARNINGS} more.`);
    if (bytes > MAX_FILE_BYTES)
      warn(
        `A script may have ${MAX_FILE_BYTES >> 20} MiB, and this one is larger. Remove replies before you play it.`,
      );
    return [];
  }
  return { kind: 'mock-import', report, text };
}
