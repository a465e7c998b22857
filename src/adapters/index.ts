import type { Adapter } from '../sdk/index.js';
import { claudeCode } from './claude-code/adapter.js';
import { codex } from './codex/adapter.js';
import { cursor } from './cursor/adapter.js';

export { claudeCode, codex, cursor };

/** Every adapter that ships with harn. */
export const builtInAdapters: readonly Adapter[] = [claudeCode, codex, cursor];
