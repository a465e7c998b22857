import type { DeniedBy } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';

const { objectOf, text } = fields;

const hookSchema = objectOf({ run: objectOf({ id: text, status: text }) });

/** Codex says why a call did not run only in what it tells the model (0.177.3). The first match counts. */
const WORDINGS: [RegExp, DeniedBy][] = [
  [/^[\w ]+ blocked by PreToolUse hook/, 'hook'],
  [
    /^patch rejected: writing|^apply_patch verification failed: .*(Permission denied|not permitted)/,
    'sandbox',
  ],
  [/approval required by policy|` rejected: /, 'rule'],
  [/rejected by user|^user rejected MCP|approval policy is never|Automatic approval review/i, 'approval'],
];

export const denierIn = (said: string): DeniedBy | undefined =>
  WORDINGS.find(([wording]) => wording.test(said))?.[1];

/** The reason, without the Rust value that Codex prints around it. */
export const reasonIn = (said: string): string => /Rejected\(\\"(.*)\\"\)/s.exec(said)?.[1] ?? said;

/** The call that a PermissionRequest hook has refused. The model is told only the hook's own words. */
export function callStoppedIn(method: string, params: unknown): string | undefined {
  const run = method === 'hook/completed' ? hookSchema.parse(params)?.run : undefined;
  return run?.status === 'blocked' ? /^permission-request:.*:([^:]+)$/.exec(run.id ?? '')?.[1] : undefined;
}
