import { relative, resolve } from 'node:path';
import * as z from 'zod';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import { digestOf } from '../../base/store/digest.js';
import { oneLine } from '../../base/text/plain.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { checkText } from '../../turn/options/prompt.js';
import { mapPaths, optionsSchema, resumeKeyOf } from '../../turn/options/table.js';
import type { TurnOptions } from '../../turn/options/types.js';
import type { AgentOptions } from '../api.js';
import { parseInput } from '../input.js';
import type { Leg } from '../leg.js';

/** One call of `agent()`, checked. */
export interface AgentCall extends Pick<AgentOptions, 'label' | 'isolation' | 'rev'> {
  adapter: RegisteredAdapter;
  maxAttempts: number;
  /** With absolute paths. `env` holds the script's changes alone. */
  turn: TurnOptions & { cwd: string };
  key: string;
}

const agentOptionsSchema = optionsSchema.omit({ prompt: true, subscriptionOnly: true, binary: true }).extend({
  adapter: z.string().optional(),
  label: z.string().optional(),
  maxAttempts: z.int().min(1).max(100).optional(),
  isolation: z.literal('worktree').optional(),
  rev: z.string().min(1).optional(),
  env: z.record(z.string(), z.string().optional()).optional(),
});

/** Does not wait for anything, since the order of calls is part of what tells identical ones apart. */
export function readAgentCall(
  leg: Pick<Leg, 'place' | 'settings' | 'adapters'>,
  prompt: unknown,
  given: unknown = {},
): AgentCall {
  const text = parseInput(z.string(), prompt, 'agent() prompt');
  checkText(text, 'prompt');
  const options = parseInput(agentOptionsSchema, given, 'agent() options') as AgentOptions;
  const { adapter: id = leg.settings.adapter, label, maxAttempts = 3, isolation, rev, ...rest } = options;
  if (rev && !isolation) {
    throw new HarnError('usage', 'An agent can start at a revision only in a worktree.', {
      hint: 'Add isolation: "worktree".',
    });
  }
  const turn = mapPaths({ ...rest, prompt: text, cwd: rest.cwd ?? '.' }, (path) =>
    resolve(leg.place.cwd, path),
  );
  const adapter = leg.adapters.get(id);
  const key = keyOf(leg.place.cwd, { adapter, isolation, rev, turn });
  return { adapter, label: label && oneLine(label, 120), maxAttempts, isolation, rev, turn, key };
}

/** Labels and attempts are left out: they do not change what an answer is an answer to. */
function keyOf(
  cwd: string,
  { adapter, isolation, rev, turn }: Omit<AgentCall, 'key' | 'label' | 'maxAttempts'>,
): string {
  try {
    const options = resumeKeyOf(turn, (path) => relative(cwd, path));
    return digestOf({ ...options, adapter: adapter.profile.id, isolation, rev });
  } catch (cause) {
    throw new HarnError('usage', `agent() options cannot be read: ${oneLine(messageOf(cause))}`, { cause });
  }
}
