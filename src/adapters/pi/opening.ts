import type { TurnRequest, VendorEvent } from '../../sdk/index.js';
import type { PiState } from './messages.js';

/** pi lowers an effort, drops an image and starts a new conversation without a word. Its state shows each in time. */
export function limitOf(
  request: TurnRequest,
  { model, thinkingLevel, messageCount }: PiState,
): string | undefined {
  if (request.continue && messageCount === 0) return 'This folder has no conversation to continue.';
  // With no model, the reply to the prompt says how to log in.
  if (!model?.id || model.id === 'unknown') return undefined;
  if (request.effort && thinkingLevel !== request.effort)
    return `${model.id} does not take the effort ${request.effort}, and pi would use ${thinkingLevel}.`;
  if (request.images && !model.input.includes('image')) return `${model.id} takes no images.`;
  if (request.budgetUsd !== undefined && !model.cost?.input && !model.cost?.output)
    return `pi has no price for ${model.id}, so a money budget cannot be kept. Use --budget-tokens.`;
  return undefined;
}

/** pi takes a model's name as a pattern, and so may choose another. */
export function sessionEvents(request: TurnRequest, { sessionId, model }: PiState): VendorEvent[] {
  const names = [model?.id, `${model?.provider}/${model?.id}`];
  if (!request.model || names.includes(request.model))
    return [{ type: 'session', sessionId, model: request.model ?? model?.id }];
  return [
    { type: 'session', sessionId, model: model?.id },
    { type: 'warning', message: `pi took ${request.model} to mean ${names[1]}.` },
  ];
}

/** A zero-width space keeps a leading `/` from running a command. While pi works, it queues the message. */
export const promptOf = (
  text: string,
  { commands, images }: Pick<TurnRequest, 'commands' | 'images'> = {},
): object => ({
  type: 'prompt',
  message: !commands && /^\s*\//.test(text) ? `\u200b${text}` : text,
  images: images?.map(({ mediaType, base64 }) => ({ type: 'image', mimeType: mediaType, data: base64 })),
  streamingBehavior: 'steer',
});
