import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import type { Adapter, TurnRequest } from '../../sdk/index.js';
import { attachedText } from './attachments.js';
import { requireFeature } from './features.js';
import { realFolder } from './files.js';
import { isScoped } from './policy.js';
import { checkText } from './prompt.js';
import { ADAPTER_OPTIONS, optionsSchema } from './table.js';
import type { TurnOptions } from './types.js';

/** Checks the options against the limits, the disk and what the adapter can express. */
export async function toRequest(
  adapter: Adapter,
  options: TurnOptions,
  warn?: (message: string) => void,
): Promise<TurnRequest> {
  checkShape(options);
  checkCombination(options);
  checkText(options.prompt, 'prompt');
  const prompt = options.prompt + (await attachedText(options.attachments, warn));
  checkText(prompt, 'prompt with its attachments');

  const request: TurnRequest = { prompt, cwd: realFolder(options.cwd ?? '.', 'working folder') };
  for (const [name, entry] of ADAPTER_OPTIONS) {
    if (asksNothing(options[name])) continue;
    const value = await entry.toRequest(options[name], options.env ?? process.env);
    if (value === undefined) continue;
    requireFeature(adapter, name);
    Object.assign(request, { [name]: value });
  }
  if (request.policy && isScoped(request.policy)) requireFeature(adapter, 'scopedRules');
  const { id, effortValues } = adapter.profile;
  if (request.effort !== undefined && !effortValues.includes(request.effort)) {
    throw new HarnError('unsupported', `${id} has no effort "${request.effort}".`, {
      hint: `Choose from: ${effortValues.join(', ')}.`,
    });
  }
  return request;
}

const asksNothing = (value: unknown): boolean =>
  value === undefined || value === false || (Array.isArray(value) && value.length === 0);

function checkShape(options: TurnOptions): void {
  const [issue] = optionsSchema.safeParse(options).error?.issues ?? [];
  if (!issue) return;
  const stray = issue.code === 'unrecognized_keys' && issue.path.length === 0 ? issue.keys[0] : undefined;
  throw new HarnError('usage', `${issue.path.join('.') || 'Turn options'}: ${issue.message}.`, {
    hint: stray && suggest(stray, Object.keys(optionsSchema.shape)),
  });
}

function checkCombination(options: TurnOptions): void {
  const refuse = (message: string, hint: string): never => {
    throw new HarnError('usage', message, { hint });
  };
  if (options.writableRoots?.length && options.sandbox !== 'workspace-write')
    refuse('A writable root needs the workspace-write sandbox.', 'Add --sandbox workspace-write.');
  if (options.continue && options.resume)
    refuse('--continue and --resume both choose a conversation.', 'Keep one of them.');
  if (options.fork && !options.continue && !options.resume)
    refuse('--fork needs a conversation to start from.', 'Add --resume <session-id> or --continue.');
  if (options.fallbackModel !== undefined && options.fallbackModel === options.model)
    refuse('The fallback model is the model itself.', 'Name another one.');
}
