import type { Adapter } from '../sdk/index.js';
import { claudeCode } from './claude-code/adapter.js';
import { codex } from './codex/adapter.js';
import { copilot } from './copilot/adapter.js';
import { cursor } from './cursor/adapter.js';
import { gemini } from './gemini/adapter.js';
import { opencode } from './opencode/adapter.js';

export { claudeCode, codex, copilot, cursor, gemini, opencode };

/** Every adapter that ships with harn. */
export const builtInAdapters: readonly Adapter[] = [claudeCode, codex, cursor, copilot, gemini, opencode];
