import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { nonce } from '../../../lab/model/nonce.js';
import { inconclusive, judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { type StoredTurn, storedTurn } from '../shared/stored-turn.js';

/** The first file below a folder that holds the text. Links are not followed. */
function fileWith(text: string, folder: string): string | undefined {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    const found = entry.isDirectory() && fileWith(text, path);
    if (found) return found;
    if (entry.isFile() && readFileSync(path).includes(text)) return path;
  }
  return undefined;
}

export const ephemeral: Definition<'ephemeral', StoredTurn> = {
  name: 'ephemeral',
  meaning: 'A turn can leave no conversation behind',
  evidence: "The prompt's nonce is in no file afterwards, while that of an ordinary turn is",
  scenario: storedTurn,
  needs: 'ephemeral',
  async observe({ earlier }, { runTurn, folder }) {
    if (!fileWith(earlier, folder)) throw inconclusive("An ordinary turn's prompt is in no file either.");
    const secret = nonce();
    const turn = await runTurn(() => ({ text: 'Done.' }), {
      label: 'The ephemeral turn',
      prompt: `Forget ${secret}.`,
      ephemeral: true,
    });
    const kept = fileWith(secret, folder);
    return judge(
      turn,
      [turn.result.ok && turn.sent(secret), 'The prompt was not answered.'],
      [!kept, `The prompt was stored in ${basename(kept ?? '')}.`],
    );
  },
};
