import { HarnError } from '../../errors/harn-error.js';
import { suggest } from '../../errors/suggest.js';
import type { Adapter, TurnRequest } from '../../sdk/index.js';
import { requireFeature } from './features.js';
import { realFolder } from './files.js';
import { POLICY_KINDS } from './policy.js';
import { ADAPTER_OPTIONS, optionsSchema } from './table.js';
import type { TurnOptions } from './types.js';

export const MAX_PROMPT_BYTES: number = 8 * 1024 * 1024;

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
  const { prompt, effort, sandbox, writableRoots = [] } = options;
  checkText(prompt, 'prompt');
  if (writableRoots.length > 0 && sandbox !== 'workspace-write') {
    throw new HarnError('usage', 'A writable root needs the workspace-write sandbox.', {
      hint: 'Add --sandbox workspace-write.',
    });
  }

  const request: TurnRequest = { prompt, cwd: realFolder(options.cwd ?? '.', 'working folder') };
  for (const [name, entry] of ADAPTER_OPTIONS) {
    const value = asksNothing(options[name]) ? undefined : await entry.toRequest(options[name]);
    if (value === undefined) continue;
    requireFeature(adapter, name);
    Object.assign(request, { [name]: value });
  }
  const { id, effortValues } = adapter.profile;
  if (effort !== undefined && !effortValues.includes(effort)) {
    throw new HarnError('unsupported', `${id} has no effort "${effort}".`, {
      hint: `Choose from: ${effortValues.join(', ')}.`,
    });
  }
  return request;
}

const asksNothing = (value: unknown): boolean =>
  value === undefined || (Array.isArray(value) && value.length === 0);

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
