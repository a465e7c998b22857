import type { Step } from '../../sdk/index.js';
import type { Calls } from './calls.js';
import { dialogSchema } from './messages.js';

/** These wait for an answer that only a person could give. */
const OPEN_QUESTIONS = ['select', 'input', 'editor'];

/** What an extension wants to ask or show. A question that is left unanswered would hang the turn. */
export function readDialog(record: unknown, calls: Calls): Step {
  const dialog = dialogSchema.parse(record);
  const { id, method = '', title, message = '', notifyType = 'info' } = dialog;
  if (id && method === 'confirm') return calls.ask(id, dialog);
  if (id && OPEN_QUESTIONS.includes(method)) {
    return {
      send: [{ type: 'extension_ui_response', id, cancelled: true }],
      events: [
        { type: 'warning', message: `Cancelled an extension's question, which needs a person: ${title}` },
      ],
    };
  }
  if (method !== 'notify' || notifyType === 'info') return {};
  const isServer = message.startsWith('MCP ');
  return {
    events: [isServer ? { type: 'notice', code: 'mcp_unavailable', message } : { type: 'warning', message }],
  };
}
