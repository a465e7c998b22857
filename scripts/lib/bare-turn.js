import { realVendor } from '../../test/support/model.js';
import { race, seconds, succeed } from './measure.js';

/** Each vendor's own one-shot command, with the prompt on stdin. */
const COMMANDS = {
  'claude-code': ['claude', '-p', '--output-format', 'stream-json', '--verbose'],
  codex: ['codex', 'exec', '--json', '-'],
  gemini: ['gemini'],
  opencode: ['opencode', 'run'],
  kilo: ['kilo', 'run'],
  copilot: ['copilot'],
  qwen: ['qwen'],
};

export function bareTurn(world, { profile }) {
  const [command, ...args] = COMMANDS[profile.id];
  return succeed(world.run(command, args, { input: 'Go.' }));
}

export async function bareTurnMs(adapter, options) {
  const { world } = await realVendor(adapter, undefined, options);
  return (await race({ bare: () => bareTurn(world, adapter) }, 5)).bare;
}

export const againstBareTurn = (name, ms, bareMs, limit) => ({
  name,
  value: ms / bareMs,
  unit: '×',
  limit,
  baseline: `${seconds(ms)} against ${bareMs.toFixed(0)} ms for one bare turn`,
});
