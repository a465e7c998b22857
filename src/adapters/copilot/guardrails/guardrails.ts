import type { Guardrails, Notice } from '../../../sdk/index.js';
import { EVENT_METHOD, eventSchema } from '../events.js';
import { redirect } from '../redirect.js';
import { fixes } from './fixes.js';
import { UNTRIED_FETCH } from './settings.js';
import { readSetup } from './setup.js';
import { unattended } from './unattended.js';

const { shell, write, read, edit } = redirect;

export const guardrails: Guardrails = {
  setup: readSetup,
  // It starts this very path, whatever PATH and SHELL say. A hook lacks the first variable, and a server the second.
  standIn: () => ({
    name: 'bash',
    replaces: '/bin/bash',
    prelude: '[ -n "$COPILOT_AGENT_SESSION_ID" ] && [ -n "$COPILOT_CLI" ] || real "$@"',
    tools: ['bash'],
    invoke: (invocation) => invocation,
    call: shell,
  }),
  otherMode: unattended,
  deniedBy(said) {
    if (/^(Denied by preToolUse hook|Permission denied by a PermissionRequest hook)/.test(said))
      return 'hook';
    // Its own rules, as against killing processes by name.
    return /^Command (not executed\.|blocked)/.test(said) ? 'rule' : undefined;
  },
  untriedFetch: UNTRIED_FETCH,
  fixes,
  loosenedBy: ['.github/copilot/settings.local.json'],
  search: (path) => ({ name: 'grep', input: { pattern: '.', paths: path, output_mode: 'content' } }),
  editors: { edit: (path, word) => ({ content: 'before\n', calls: [edit(path, 'before', word)] }) },
  warnings: ({ messages }) =>
    messages.flatMap((each): Notice | [] => {
      const { method, params } = Object(each);
      const event = method === EVENT_METHOD ? eventSchema.parse(params) : undefined;
      const message = event?.type === 'session.warning' && event.data.message;
      return message ? { code: 'settings_ignored', message } : [];
    }),
  exercise: (path) => [shell('pwd'), write(path, 'one\n'), read(path), edit(path, 'one', 'two')],
};
