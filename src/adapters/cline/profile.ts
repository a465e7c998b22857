import type { Profile } from '../../sdk/index.js';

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
    invocation: {
      support: 'supported',
      note: 'Cline attaches a file of the project that the prompt names as @path, whatever the read rules say.',
    },
    modelSelection: { support: 'supported' },
    effortSelection: { support: 'supported' },
    maxTurns: {
      support: 'partial',
      note: 'Cline has no cap, so harn interrupts it after the last round. One more request may start, and is cancelled.',
    },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: { support: 'unsupported', note: NO_TOKENS },
    toolEvidence: { support: 'supported' },
    policyMapping: {
      support: 'supported',
      note: 'Cline asks about every call. harn approves reads in the working folder, unless a rule covers them.',
    },
    filesystemPolicyProjection: { support: 'unsupported', note: 'Cline has no sandbox for its tools.' },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'partial', note: 'Over ACP, the message waits until Cline has answered.' },
    resume: { support: 'supported' },
    images: { support: 'unsupported', note: 'Over ACP, Cline says that it takes images, and drops them.' },
    contextTelemetry: { support: 'unsupported', note: NO_TOKENS },
    preCompactionSignal: { support: 'unsupported', note: NO_SIGNAL },
    postCompactionSignal: { support: 'unsupported', note: NO_SIGNAL },
    compaction: { support: 'unsupported', note: 'Over ACP, Cline has no command that compacts.' },
    structuredOutput: { support: 'unsupported', note: 'Cline takes no schema.' },
    errorClassification: {
      support: 'unsupported',
      note: "Cline withholds the HTTP status, so only the provider's wording tells failures apart.",
    },
    instructions: { support: 'unsupported', note: 'Over ACP, Cline ignores its --system flag.' },
    projectInstructions: { support: 'supported', note: 'It reads AGENTS.md.' },
    mcp: { support: 'supported' },
    scopedRules: {
      support: 'supported',
      note: "A read rule covers Cline's read and search tools, and no command.",
    },
    hooks: {
      support: 'supported',
      note: 'A hook blocks by printing {"cancel": true}, which also ends the turn.',
    },
    hermetic: {
      support: 'unsupported',
      note: "Cline has no switch that leaves out a project's rules and hooks.",
    },
    ephemeral: { support: 'unsupported', note: 'Cline stores every session.' },
    fork: { support: 'unsupported', note: 'Over ACP, Cline cannot fork a session.' },
    spendCap: { support: 'unsupported', note: NO_TOKENS },
    multiPrompt: { support: 'supported' },
    promptCaching: { support: 'supported' },
    subagents: {
      support: 'unsupported',
      note: 'A subagent of Cline never asks, so harn lets one start only if the policy allows all.',
    },
  },
};
