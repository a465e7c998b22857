import { join } from 'node:path';
import type { Hooks } from '../../sdk/index.js';
import { trustedHooks } from './config.js';

const FILE = '.codex/hooks.json';

const run = (command: string): object[] => [{ type: 'command', command, timeout: 30 }];

export const hooks: Hooks = {
  file: FILE,
  before: { path: ['hooks', 'PreCompact'], entry: (command) => ({ hooks: run(command) }) },
  // "compact" fires only when the same process goes on. One that exits first starts again with "resume" (0.177.3).
  after: {
    path: ['hooks', 'SessionStart'],
    entry: (command) => ({ matcher: 'compact|resume', hooks: run(command) }),
  },
  sessionField: 'session_id',
  note:
    "Codex skips a project's hooks until you trust both the project and the hooks, and harn does not grant that trust. " +
    'Start codex here, trust the folder, and review them with /hooks.',
  obstacle(host) {
    const trusted = trustedHooks(host);
    const source = join(host.realPath(host.cwd), FILE);
    const seen = (event: string): boolean => trusted.some((key) => key.startsWith(`${source}:${event}:`));
    return seen('pre_compact') && seen('session_start')
      ? undefined
      : "Codex's config shows no trust in them.";
  },
};
