import type { Hooks } from '../../sdk/index.js';
import { readSettings } from './settings.js';

const run = (command: string): object[] => [{ type: 'command', command, timeout: 30 }];

export const hooks: Hooks = {
  file: '.claude/settings.json',
  // A comment or a trailing comma voids the whole file, in silence (2.1.358).
  tolerates: ['bom', 'utf-16'],
  before: { path: ['hooks', 'PreCompact'], entry: (command) => ({ hooks: run(command) }) },
  // What a SessionStart hook prints becomes context.
  after: {
    path: ['hooks', 'SessionStart'],
    entry: (command) => ({ matcher: 'compact', hooks: run(command) }),
  },
  sessionField: 'session_id',
  obstacle(host) {
    const file = readSettings(host).find(({ disableAllHooks }) => disableAllHooks);
    return file && `disableAllHooks is set in ${file.path}.`;
  },
};
