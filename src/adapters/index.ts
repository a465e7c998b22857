// One line for each vendor. The exports of `harn/adapters` and the built-in plugins are made from these.
export { claudeCode } from './claude-code/adapter.js';
export { cline } from './cline/adapter.js';
export { codex } from './codex/adapter.js';
export { copilot } from './copilot/adapter.js';
export { cursor } from './cursor/adapter.js';
export { gemini } from './gemini/adapter.js';
export { kilo } from './kilo/adapter.js';
export { kimi } from './kimi/adapter.js';
export { opencode } from './opencode/adapter.js';
export { pi } from './pi/adapter.js';
export { qwen } from './qwen/adapter.js';
