// Records in the form in which the two main CLIs store them.

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const row = (type, content, more) => ({
  parentUuid: null,
  type,
  cwd: '/home/me/app',
  sessionId: 's',
  message: { role: type, content },
  ...more,
});

export const claude = {
  ask: (text, more) => row('user', text, more),
  say: (text, more) => row('assistant', [{ type: 'text', text }], more),
  call: (name, input, { content = 'ok', is_error, ...more } = {}) => [
    row('assistant', [{ type: 'tool_use', id: 't', name, input }], more),
    row('user', [{ type: 'tool_result', tool_use_id: 't', content, is_error }], more),
  ],
};

const item = (payload) => ({ type: 'response_item', payload });
const event = (payload) => ({ type: 'event_msg', payload });

export const rollout = {
  start: (more) => ({ type: 'session_meta', payload: { id: '5', cwd: '/home/me/app', ...more } }),
  ask: (message, turn_id = '9') => [
    event({ type: 'task_started', turn_id }),
    event({ type: 'user_message', message }),
  ],
  message: (role, text) => item({ type: 'message', role, content: [{ text }] }),
  call: (name, input, output = 'Wall time: 0 seconds\nProcess exited with code 0\n') => [
    typeof input === 'string'
      ? item({ type: 'custom_tool_call', call_id: 'c', name, input })
      : item({ type: 'function_call', call_id: 'c', name, arguments: JSON.stringify(input) }),
    item({ type: 'function_call_output', call_id: 'c', output }),
  ],
};
