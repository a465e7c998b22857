import type { Profile } from '../../sdk/index.js';

export const profile: Profile = {
  id: 'gemini',
  displayName: 'Gemini CLI',
  binary: 'gemini',
  installHint: 'Install it with: npm install -g @google/gemini-cli',
  loginHint: 'Log in by running gemini, or set GEMINI_API_KEY',
  effortValues: [],
  verified: { date: '2026-12-25', version: '0.72.0' },
  billingVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENAI_USE_VERTEXAI'],
  note: "harn trusts no folder for Gemini CLI, which ignores an untrusted folder's own settings and hooks.",
  capabilities: {
    invocation: { support: 'supported' },
    modelSelection: { support: 'supported' },
    effortSelection: { support: 'unsupported', note: 'Gemini CLI takes it from its settings files alone.' },
    maxTurns: {
      support: 'partial',
      note: "harn interrupts it after the last round's first tool call. One more request may start, and is cancelled.",
    },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: {
      support: 'partial',
      note: 'Tokens but no money. Its side requests, such as the one that chooses a model, are not counted.',
    },
    toolEvidence: {
      support: 'partial',
      note: 'A command is completed whatever its exit code, and a call of a kind that is denied outright is not reported.',
    },
    policyMapping: {
      support: 'partial',
      note: 'Under ask, Gemini CLI still runs commands that it knows to be harmless, such as ls; a warning says so.',
    },
    filesystemPolicyProjection: { support: 'unsupported' },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'partial', note: 'The message waits until the agent has answered.' },
    resume: { support: 'supported', note: 'Only in the folder where the session began.' },
    images: { support: 'supported' },
    contextTelemetry: { support: 'supported' },
    preCompactionSignal: { support: 'unsupported' },
    postCompactionSignal: { support: 'unsupported' },
    compaction: { support: 'unsupported' },
    structuredOutput: { support: 'unsupported' },
    errorClassification: { support: 'supported' },
  },
};
