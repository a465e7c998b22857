import type { Profile } from '../../sdk/index.js';

export const profile: Profile = {
  id: 'opencode',
  displayName: 'OpenCode',
  binary: 'opencode',
  installHint: 'Install it with: npm install -g opencode-ai',
  loginHint: 'Log in with: opencode auth login',
  effortValues: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-25', version: '1.19.5' },
  billingVariables: [
    'OPENCODE_API_KEY',
    'ANTHROPIC_API_KEY',
    'OPENAI_API_KEY',
    'GEMINI_API_KEY',
    'GOOGLE_API_KEY',
    'GOOGLE_GENERATIVE_AI_API_KEY',
    'OPENROUTER_API_KEY',
  ],
  note:
    "With no policy, OpenCode's own defaults let it run commands and edit files. " +
    "It reads more providers' keys than the billing variables name.",
  capabilities: {
    invocation: { support: 'supported' },
    modelSelection: { support: 'supported', note: 'An id has the form provider/model.' },
    effortSelection: {
      support: 'supported',
      note: 'The level must be a variant of the model. If not, the turn fails before its prompt is sent.',
    },
    maxTurns: {
      support: 'partial',
      note: 'harn interrupts it after the last round. One more request may start, and is cancelled.',
    },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: {
      support: 'supported',
      note:
        "OpenCode gives the last request's tokens and the whole session's cost. " +
        'So a turn that calls a tool has no tokens, and a resumed turn has no cost.',
    },
    toolEvidence: { support: 'supported' },
    policyMapping: {
      support: 'supported',
      note: 'Subagents are off, unless your config has a rule for task and the policy has no ask or deny.',
    },
    filesystemPolicyProjection: { support: 'unsupported' },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'partial', note: 'The message waits until the agent has answered.' },
    resume: { support: 'supported' },
    images: {
      support: 'partial',
      note: 'For a model that takes no images, OpenCode sends a notice instead, and does not tell harn.',
    },
    contextTelemetry: { support: 'supported' },
    preCompactionSignal: { support: 'unsupported' },
    postCompactionSignal: { support: 'unsupported' },
    compaction: { support: 'supported' },
    structuredOutput: { support: 'unsupported' },
    errorClassification: {
      support: 'unsupported',
      note: "OpenCode withholds the HTTP status, so only the provider's wording tells failures apart.",
    },
  },
};
