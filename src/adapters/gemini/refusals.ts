import type { DeniedBy } from '../../sdk/index.js';

/** What the lab has a deny rule say. */
export const BY_RULE = 'A deny rule covers it.';
/** What the lab has a hook say in the place of a question, on which a headless run would wait for ever. */
export const HOOK_ASKS = 'A hook wants a person to be asked.';

/** Each hook that refused a call has a line, and one denial outranks all questions. */
export const hookAsked = (said: string): boolean =>
  said.replaceAll(`\n${HOOK_ASKS}`, '') === `Tool execution blocked: ${HOOK_ASKS}`;

/** Reads what the model was told of a call, over ACP or headless. */
export function deniedBy(said: string): DeniedBy | undefined {
  // Its file tools refuse .env, .git and all that lies outside the project.
  if (said.startsWith('Path not in workspace: ')) return 'limit';
  if (hookAsked(said)) return 'approval';
  if (said.startsWith('Tool execution blocked: ')) return 'hook';
  if (said.startsWith('Tool execution denied by policy.'))
    return said.endsWith(BY_RULE) ? 'rule' : 'approval';
  return /^(Tool execution for "[^"]*" denied by policy|File path '.*' is ignored by configured)/.test(said)
    ? 'rule'
    : undefined;
}
