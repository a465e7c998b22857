import type { Image } from '../../sdk/index.js';

export const EFFORT_CHECK = 'effort-check';

/** A line of stream-json input that carries text from the caller. */
export function userMessage(text: string, images: readonly Image[] = [], uuid?: string): object {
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
    client_composed: /^\s*[/!]|@/.test(text) || undefined,
  };
}

export const COMPACT: object = { type: 'user', message: { role: 'user', content: '/compact' } };

export function controlRequest(id: string, subtype: string): object {
  return { type: 'control_request', request_id: id, request: { subtype } };
}

export function controlResponse(id: string, body: { response: object } | { error: string }): object {
  const subtype = 'error' in body ? 'error' : 'success';
  return { type: 'control_response', response: { subtype, request_id: id, ...body } };
}
