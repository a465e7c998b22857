// `harn mock --import` of a stored conversation of 100 MB.
import { appendFileSync, statSync } from 'node:fs';
import { claude, jsonLines } from '../../test/support/stored.js';
import { createWorld, HARN } from '../../test/support/world.js';
import { peakMb } from '../lib/measure.js';

const source = (bytes) => 'export const sum = (a, b) => a + b; // größer\n'.repeat(bytes / 48);

const CONVERSATIONS = {
  'small calls': () => claude.call('Bash', { command: 'cat /home/me/app/sum.js' }, { content: source(1500) }),
  'results of 10 MB': () => claude.call('Bash', { command: 'cat sum.js' }, { content: source(1e7) }),
  'written files': () => claude.call('Write', { file_path: '/home/me/app/sum.js', content: source(50_000) }),
};

export default async function measure() {
  const figures = [];
  for (const [name, call] of Object.entries(CONVERSATIONS)) {
    const world = createWorld();
    const file = world.write('stored.jsonl', jsonLines([claude.ask('Go.')]));
    const lines = jsonLines(call());
    while (statSync(file).size < 1e8) appendFileSync(file, lines);
    const value = await peakMb(world, [HARN, 'mock', '--import', file], {
      stdio: ['pipe', 'ignore', 'pipe'],
    });
    figures.push({ name: `peak for 100 MB of ${name}`, value, unit: 'MB', limit: 300 });
  }
  return figures;
}
