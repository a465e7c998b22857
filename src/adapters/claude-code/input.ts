import type { Image } from '../../sdk/index.js';

interface MessageOptions {
  images?: readonly Image[];
  /** Lets a leading /name run. */
  commands?: boolean;
  uuid?: string;
}

export const isCommand = (text: string, { commands }: MessageOptions): boolean =>
  Boolean(commands) && text.startsWith('/');

/** A line of stream-json input that carries text from the caller. */
export function userMessage(text: string, { images = [], commands, uuid }: MessageOptions = {}): object {
  const pictures = images.map(({ mediaType, base64 }) => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data: base64 },
  }));
  return {
    type: 'user',
    message: { role: 'user', content: [...pictures, { type: 'text', text }] },
    uuid,
    // Keeps a leading /command and an @path as text. It also skips the skill listing and nested CLAUDE.md files
    // at the start of the turn, so it is set only where it is needed.
    client_composed: (!isCommand(text, { commands }) && /^\s*[/!]|@/.test(text)) || undefined,
  };
}

export const COMPACT: object = { type: 'user', message: { role: 'user', content: '/compact' } };

export function controlRequest(id: string, subtype: string, fields: object = {}): object {
  return { type: 'control_request', request_id: id, request: { subtype, ...fields } };
}

/**
 * Has harn consulted before each call to these tools. A permission prompt alone is not enough: it races the
 * operator's PermissionRequest hooks, and the first answer wins (2.1.358). The timeout is in seconds.
 */
export function guardTools(names: readonly string[]): object {
  const guard = { matcher: names.join('|'), hookCallbackIds: ['guard'], timeout: 2_000_000 };
  return controlRequest('guard', 'initialize', { hooks: { PreToolUse: [guard] } });
}

export function controlResponse(id: string, body: { response: object } | { error: string }): object {
  const subtype = 'error' in body ? 'error' : 'success';
  return { type: 'control_response', response: { subtype, request_id: id, ...body } };
}
