import type { Adapter } from '../sdk/index.js';
import * as vendors from './index.js';

/** Every adapter that ships with harn: by name, with the optional ones last. */
export const builtInAdapters: readonly Adapter[] = Object.values(vendors).sort(
  (a, b) => Number(a.optional ?? false) - Number(b.optional ?? false),
);

/** No plugin may take these. Any other id may have been a plugin's before harn shipped an adapter for it. */
const RESERVED_IDS = ['claude-code', 'codex', 'copilot', 'cursor', 'gemini', 'opencode'];

/** Whether this is a built-in adapter that gives way to any other with its id. Copies share the planner. */
export const givesWay = ({ plan, profile: { id } }: Adapter): boolean =>
  !RESERVED_IDS.includes(id) && builtInAdapters.some((own) => own.plan === plan && own.profile.id === id);
