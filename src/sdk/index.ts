// Types only. An installed plugin cannot import its host, so run-time helpers come through the hook's argument.
export type * from './acp.js';
export type * from './adapter.js';
export type * from './events.js';
export type * from './fields.js';
export type * from './guardrails.js';
export type * from './hooks.js';
export type * from './json-rpc.js';
export type * from './login.js';
export type * from './normalizer.js';
export type * from './one-shot.js';
export type * from './plugin.js';
export type * from './profile.js';
export type * from './redirect.js';
export type * from './request.js';
export type * from './result.js';
export type * from './rules.js';
export type * from './setup-files.js';
