import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { isFolder } from '../../config/paths.js';
import { HarnError } from '../../errors/harn-error.js';
import { suggest } from '../../errors/suggest.js';
import { FEATURE_NAMES } from '../../registry/features.js';
import type { Adapter, Feature, PolicyKind, TurnRequest } from '../../sdk/index.js';
import { readImage } from './images.js';
import type { TurnOptions } from './types.js';

export const MAX_PROMPT_BYTES: number = 8 * 1024 * 1024;

export const POLICY_KINDS: readonly PolicyKind[] = ['shell', 'edit', 'web'];

// A leading dash would make a flag of it in the vendor's argv.
const word = z
  .string()
  .regex(/^[^-\p{Cc}][^\p{Cc}]{0,999}$/u, 'must be one line of text that does not start with "-"');
const milliseconds = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);

/** Strict, so that a mistyped option is refused and not dropped. */
export const optionsSchema = z.strictObject({
  prompt: z.string(),
  cwd: z.string().optional(),
  model: word.optional(),
  effort: z.string().optional(),
  maxTurns: z.int().min(1).optional(),
  sandbox: z.enum(['read-only', 'workspace-write']).optional(),
  writableRoots: z.array(z.string()).optional(),
  policy: z.partialRecord(z.enum(POLICY_KINDS), z.enum(['allow', 'deny', 'ask']).optional()).optional(),
  resume: word.optional(),
  images: z.array(z.string()).optional(),
  schema: z.record(z.string(), z.unknown()).optional(),
  timeoutMs: milliseconds.optional(),
  idleTimeoutMs: milliseconds.optional(),
  subscriptionOnly: z.boolean().optional(),
  env: z.unknown().optional(),
  binary: z.string().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onApproval: z.unknown().optional(),
  onEvent: z.unknown().optional(),
} satisfies Record<keyof TurnOptions, unknown>);

/** Checks the options against the limits, the disk and what the adapter can express. */
export async function toRequest(adapter: Adapter, options: TurnOptions): Promise<TurnRequest> {
  const [issue] = optionsSchema.safeParse(options).error?.issues ?? [];
  if (issue) {
    const stray = issue.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
    const valid = issue.path.length > 0 ? POLICY_KINDS : Object.keys(optionsSchema.shape);
    throw new HarnError('usage', `${issue.path.join('.') || 'Turn options'}: ${issue.message}.`, {
      hint: stray && suggest(stray, valid),
    });
  }
  const {
    prompt,
    model,
    effort,
    maxTurns,
    sandbox,
    resume,
    schema,
    writableRoots = [],
    images = [],
  } = options;
  checkText(prompt, 'prompt');
  if (writableRoots.length > 0 && sandbox !== 'workspace-write') {
    throw new HarnError('usage', 'A writable root needs the workspace-write sandbox.', {
      hint: 'Add --sandbox workspace-write.',
    });
  }

  const policy = Object.entries(options.policy ?? {}).filter(([, decision]) => decision);
  const asked = {
    ...{ model, effort, maxTurns, sandbox, resume, schema },
    policy: policy.length > 0 ? Object.fromEntries(policy) : undefined,
    writableRoots:
      writableRoots.length > 0 ? writableRoots.map((root) => folder(root, 'writable root')) : undefined,
    images: images.length > 0 ? await Promise.all(images.map(readImage)) : undefined,
  };
  const given = Object.entries(asked).filter(([, value]) => value !== undefined);
  for (const [feature] of given) requireFeature(adapter, feature as Feature);
  const { id, effortValues } = adapter.profile;
  if (effort !== undefined && !effortValues.includes(effort)) {
    throw new HarnError('unsupported', `${id} has no effort "${effort}".`, {
      hint: `Choose from: ${effortValues.join(', ')}.`,
    });
  }
  return { prompt, cwd: folder(options.cwd ?? '.', 'working folder'), ...Object.fromEntries(given) };
}

export function requireFeature({ features, profile }: Adapter, feature: Feature): void {
  if (features.includes(feature)) return;
  throw new HarnError('unsupported', `The ${profile.id} adapter cannot ${FEATURE_NAMES[feature]}.`, {
    hint: `Leave that out, or choose another adapter. See: harn adapter show ${profile.id}`,
  });
}

export function checkText(text: string, name: string): void {
  if (text.trim() === '')
    throw new HarnError('usage', `The ${name} is empty.`, { hint: 'Say what the agent should do.' });
  if (Buffer.byteLength(text) > MAX_PROMPT_BYTES) throw promptTooLarge(name);
}

export function promptTooLarge(name: string): HarnError {
  return new HarnError('limit', `The ${name} is larger than 8 MiB.`, {
    hint: 'Put the material in a file, and ask the agent to read it.',
  });
}

/** The real path, since that is what sandboxes compare. */
function folder(path: string, role: string): string {
  if (isFolder(path)) return realpathSync.native(path);
  throw new HarnError('usage', `The ${role} ${resolve(path)} is not a folder.`, { hint: 'Check the path.' });
}
