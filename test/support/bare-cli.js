import { claudeCode, codex, gemini, opencode } from '../../src/public/adapters.ts';
import { callsThen, scriptModel } from './model.js';

const BARE = {
  'claude-code': [claudeCode, 'claude', '-p', 'Go.'],
  codex: [codex, 'codex', 'exec', 'Go.'],
  gemini: [gemini, 'gemini', '--yolo', '-p', 'Go.'],
  opencode: [opencode, 'opencode', 'run', 'Go.'],
};

/**
 * Has the CLI itself run harmless commands in the world's real project, with a real shell and nobody to approve, so
 * that harn is not its own judge. Gives what the model was told of each, and the requests that it got besides.
 * A command may be given as a whole call.
 */
export async function onBareCli(world, id, commands) {
  const [adapter, program, ...args] = BARE[id];
  const bare = { ...world, env: { ...world.env } };
  const script = callsThen(
    commands.map((each) => (typeof each === 'string' ? adapter.redirect.shell(each) : each)),
  );
  const isOwn = ({ prompt, tools }) => prompt.includes('Go.') && tools.length > 1;
  const server = await scriptModel(
    bare,
    [adapter],
    (request) => (isOwn(request) ? script(request) : { text: 'Hm.' }),
    {
      trusted: [world.cwd],
    },
  );
  await world.run(program, args, { env: bare.env });
  const results = server.requests.findLast(isOwn).results.map(({ text }) => text);
  return { results, asides: server.requests.filter((request) => !isOwn(request)) };
}
