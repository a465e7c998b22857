/**
 * Turns one turn's output into harn's events and an outcome. It does no I/O, so the bench can replay it.
 * For a CLI that prints plain text, write `line(text)` and `finish({ exitCode })` in place of `receive`.
 * @param {import('harn/sdk').Helpers} helpers
 * @returns {import('harn/sdk').Normalizer}
 */
export function normalize({ classify }) {
  return {
    /** @param {Record<string, any>} message harn checks what you return, so a changed field fails the turn clearly. */
    receive(message) {
      switch (message.type) {
        case 'start':
          return { events: [{ type: 'session', sessionId: message.session, model: message.model }] };
        case 'tool': {
          const kind = message.name === 'shell' ? 'shell' : 'edit';
          const status = message.ok ? 'completed' : 'failed';
          return { events: [{ type: 'tool', id: message.id, name: message.name, kind, status }] };
        }
        case 'answer': {
          const { input, output, cached } = message.tokens;
          const usage = { inputTokens: input, outputTokens: output, cacheReadTokens: cached };
          return { events: [{ type: 'usage', usage }], outcome: { text: message.text } };
        }
        case 'error':
          return {
            outcome: { error: { code: classify(message.text, message.status), message: message.text } },
          };
        default:
          // Vendors add events often, so an unknown one is no error.
          return undefined;
      }
    },
  };
}
