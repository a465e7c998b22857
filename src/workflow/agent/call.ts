import { readFileSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import * as z from 'zod';
import { HarnError, messageOf } from '../../errors/harn-error.js';
import type { RegisteredAdapter } from '../../registry/registry.js';
import { digestOf, digestOfBytes } from '../../store/digest.js';
import { oneLine } from '../../text/plain.js';
import { MAX_IMAGE_BYTES } from '../../turn/options/images.js';
import { checkText, optionsSchema } from '../../turn/options/request.js';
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
export function readAgentCall(leg: Leg, prompt: unknown, given: unknown = {}): AgentCall {
  const text = parseInput(z.string(), prompt, 'agent() prompt');
  checkText(text, 'prompt');
  const options = parseInput(agentOptionsSchema, given, 'agent() options') as AgentOptions;
  const { adapter: id = leg.settings.adapter, label, maxAttempts = 3, isolation, rev, ...rest } = options;
  if (rev && !isolation) {
    throw new HarnError('usage', 'An agent can start at a revision only in a worktree.', {
      hint: 'Add isolation: "worktree".',
    });
  }
  const absolute = (path: string): string => resolve(leg.cwd, path);
  const turn = {
    ...rest,
    prompt: text,
    cwd: absolute(rest.cwd ?? '.'),
    writableRoots: rest.writableRoots?.map(absolute),
    images: rest.images?.map(absolute),
  };
  const call = {
    adapter: leg.registry.get(id),
    label: label && oneLine(label, 120),
    maxAttempts,
    isolation,
    rev,
    turn,
  };
  return { ...call, key: keyOf(leg, call) };
}

/**
 * Labels, deadlines, attempts and callbacks are left out: they do not change what an answer is an answer to.
 * Stored runs depend on this digest, so a new option must add nothing to it while it is not given.
 */
function keyOf(leg: Leg, { adapter, isolation, rev, turn }: Omit<AgentCall, 'key'>): string {
  const { model, effort, maxTurns, sandbox, policy, resume } = turn;
  const portable = (path: string): string => relative(leg.cwd, path);
  // A script that spreads process.env would otherwise get a new key in every shell.
  const changes = Object.entries(turn.env ?? {}).filter(([name, value]) => value !== process.env[name]);
  try {
    return digestOf({
      ...{ adapter: adapter.profile.id, model, effort, maxTurns, sandbox, policy, resume, isolation, rev },
      prompt: digestOfBytes(turn.prompt),
      schema: turn.schema,
      cwd: portable(turn.cwd),
      writableRoots: turn.writableRoots?.map(portable),
      images: turn.images?.map(imageDigest),
      env:
        changes.length > 0
          ? Object.fromEntries(changes.map(([name, value]) => [name, value ?? null]))
          : undefined,
    });
  } catch (cause) {
    throw new HarnError('usage', `agent() options cannot be read: ${oneLine(messageOf(cause))}`, { cause });
  }
}

/** The turn says what is wrong with a file that this passes over. */
function imageDigest(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_IMAGE_BYTES ? digestOfBytes(readFileSync(path)) : path;
}
