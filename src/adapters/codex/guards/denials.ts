import type { DeniedBy } from '../../../sdk/index.js';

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
