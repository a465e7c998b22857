import { realVendor } from '../../test/support/model.js';
import { race, seconds, succeed } from './measure.js';

/** Each vendor's own one-shot command, with the prompt on stdin. */
const COMMANDS = {
  'claude-code': ['claude', '-p', '--output-format', 'stream-json', '--verbose'],
  codex: ['codex', 'exec', '--json', '-'],
};

export function bareTurn(world, { profile }) {
  const [command, ...args] = COMMANDS[profile.id];
  return succeed(world.run(command, args, { input: 'Go.' }));
}

export async function bareTurnMs(adapter) {
  const { world } = await realVendor(adapter);
  return (await race({ bare: () => bareTurn(world, adapter) }, 5)).bare;
}

export const againstBareTurn = (name, ms, bareMs, limit) => ({
  name,
  value: ms / bareMs,
  unit: '×',
  limit,
  baseline: `${seconds(ms)} against ${bareMs.toFixed(0)} ms for one bare turn`,
});
