import { copilot } from '../../src/public/adapters.ts';
import { withCli } from './optional-agents.js';
import { commit } from './repositories.js';
import { createWorld } from './world.js';

export const hooksFile = (...preToolUse) => ({ version: 1, hooks: { preToolUse } });

/** A committed project with these files, on a machine that has Copilot CLI. */
export function copilotProject(files) {
  const world = createWorld(withCli(copilot));
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  ]);
  commit(world, Object.fromEntries(texts));
  return world;
}

/** A hook that does this for a call that holds the text. */
export const reacting = (text, reaction) => `if grep -qF '${text}'; then ${reaction}; fi`;

export const DENIAL = `echo '{"permissionDecision":"deny","permissionDecisionReason":"No."}'`;
