import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported, unsupported } = claims;

const NO_TOKENS = 'Over ACP, Cline reports no tokens.';
const NO_SIGNAL = 'Over ACP, Cline does not tell of a compaction.';

export const profile: Profile = {
  id: 'cline',
  displayName: 'Cline',
  binary: 'cline',
  installHint: 'Install it with: npm install -g cline',
  loginHint: 'Log in with: cline auth, or set CLINE_PROVIDER and CLINE_API_KEY',
  effortValues: ['none', 'low', 'medium', 'high', 'xhigh'],
  verified: { date: '2026-12-29', version: '3.0.76' },
  billingVariables: ['CLINE_API_KEY', 'CLINE_PROVIDER'],
  note: "harn runs the session in Cline's own process, so that Cline starts no daemon.",
  capabilities: {
    invocation: supported(
      'Cline attaches a file of the project that the prompt names as @path, whatever the read rules say.',
    ),
    modelSelection: supported(),
    effortSelection: supported(),
    maxTurns: partial(
      'Cline has no cap, so harn interrupts it after the last round. One more request may start, and is cancelled.',
    ),
    finalResult: supported(),
    sessionId: supported(),
    cost: unsupported(NO_TOKENS),
    toolEvidence: supported(),
    policyMapping: supported(
      'Cline asks about every call. harn approves reads in the working folder, unless a rule covers them.',
    ),
    filesystemPolicyProjection: unsupported('Cline has no sandbox for its tools.'),
    interruption: supported(),
    streaming: supported(),
    steering: partial('Over ACP, the message waits until Cline has answered.'),
    resume: supported(),
    images: unsupported('Over ACP, Cline says that it takes images, and drops them.'),
    contextTelemetry: unsupported(NO_TOKENS),
    preCompactionSignal: unsupported(NO_SIGNAL),
    postCompactionSignal: unsupported(NO_SIGNAL),
    compaction: unsupported('Over ACP, Cline has no command that compacts.'),
    structuredOutput: unsupported('Cline takes no schema.'),
    errorClassification: unsupported(
      "Cline withholds the HTTP status, so only the provider's wording tells failures apart.",
    ),
    instructions: unsupported('Over ACP, Cline ignores its --system flag.'),
    projectInstructions: supported('It reads AGENTS.md.'),
    mcp: supported(),
    scopedRules: supported("A read rule covers Cline's read and search tools, and no command."),
    hooks: supported('A hook blocks by printing {"cancel": true}, which also ends the turn.'),
    hermetic: unsupported("Cline has no switch that leaves out a project's rules and hooks."),
    ephemeral: unsupported('Cline stores every session.'),
    fork: unsupported('Over ACP, Cline cannot fork a session.'),
    spendCap: unsupported(NO_TOKENS),
    multiPrompt: supported(),
    promptCaching: supported(),
    subagents: unsupported(
      'A subagent of Cline never asks, so harn lets one start only if the policy allows all.',
    ),
  },
};
