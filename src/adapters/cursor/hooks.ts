import type { Hooks } from '../../sdk/index.js';

/** `preCompact` only observes, and no hook follows it. One unknown event name would disable the whole file. */
export const hooks: Hooks = {
  file: '.cursor/hooks.json',
  required: { version: 1 },
  before: { path: ['hooks', 'preCompact'], entry: (command) => ({ command }) },
  sessionField: 'conversation_id',
  note:
    'Cursor has no hook after a compaction, so its checkpoint is stored but not handed back. ' +
    'This wiring has never been run against the real CLI.',
};
