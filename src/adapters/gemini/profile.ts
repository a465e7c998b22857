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
    filesystemPolicyProjection: {
      support: 'unsupported',
      note: "On Linux, Gemini CLI's --sandbox needs a container engine, so harn does not use it.",
    },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'partial', note: 'The message waits until the agent has answered.' },
    resume: { support: 'supported', note: 'Only in the folder where the session began.' },
    images: { support: 'supported' },
    contextTelemetry: { support: 'supported' },
    preCompactionSignal: {
      support: 'unsupported',
      note: 'Over ACP, Gemini CLI does not tell of a compaction.',
    },
    postCompactionSignal: {
      support: 'unsupported',
      note: 'Over ACP, Gemini CLI does not tell of a compaction.',
    },
    compaction: { support: 'unsupported', note: 'Over ACP, Gemini CLI has no command that compacts.' },
    structuredOutput: { support: 'unsupported', note: 'Gemini CLI takes no schema.' },
    errorClassification: { support: 'supported' },
    instructions: {
      support: 'unsupported',
      note: 'Gemini CLI takes additions to its system prompt from instruction files alone.',
    },
    projectInstructions: { support: 'supported', note: 'It reads GEMINI.md, in a folder that it trusts.' },
    mcp: { support: 'supported', note: 'Only in a folder that Gemini CLI trusts. Elsewhere, harn refuses.' },
    scopedRules: {
      support: 'unsupported',
      note: 'Gemini CLI chooses when to ask and how to word a call, so the only scoped rules are those that allow MCP tools.',
    },
    hooks: {
      support: 'unsupported',
      note: 'Over ACP, Gemini CLI loads BeforeTool hooks and never runs them.',
    },
    hermetic: {
      support: 'unsupported',
      note: "Gemini CLI has no switch that leaves out the operator's own settings.",
    },
    ephemeral: { support: 'unsupported', note: 'Gemini CLI stores every session.' },
    fork: { support: 'unsupported', note: 'Over ACP, Gemini CLI cannot fork a session.' },
    spendCap: {
      support: 'unsupported',
      note: 'Gemini CLI has no cap, and tells its spend only once it has answered.',
    },
    multiPrompt: { support: 'supported' },
    promptCaching: {
      support: 'partial',
      note: 'Gemini CLI lists its skills in no fixed order, so a resume now and then misses the cache. A rehearsal turns skills off.',
    },
    subagents: { support: 'unsupported', note: 'Over ACP, Gemini CLI denies calls to its general subagent.' },
  },
};
