import type { WireProtocol } from '../../../sdk/index.js';
import { anthropicMessages } from './anthropic-messages.js';
import { googleGenerateContent } from './google-generate-content.js';
import { openaiChat } from './openai-chat.js';
import { openaiResponses } from './openai-responses.js';
import type { Wire } from './wire.js';

export const WIRES: Record<WireProtocol, Wire> = {
  'anthropic-messages': anthropicMessages,
  'openai-responses': openaiResponses,
  'openai-chat': openaiChat,
  'google-generate-content': googleGenerateContent,
};
