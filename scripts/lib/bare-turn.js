import { succeed } from './measure.js';

/** Each vendor's own one-shot command, with the prompt on stdin. */
const COMMANDS = {
  'claude-code': ['claude', '-p', '--output-format', 'stream-json', '--verbose'],
  codex: ['codex', 'exec', '--json', '-'],
};

export function bareTurn(world, { profile }) {
  const [command, ...args] = COMMANDS[profile.id];
  return succeed(world.run(command, args, { input: 'Go.' }));
}
