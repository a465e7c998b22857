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
    filesystemPolicyProjection: { support: 'unsupported', note: 'OpenCode has no sandbox.' },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'partial', note: 'The message waits until the agent has answered.' },
    resume: { support: 'supported' },
    images: {
      support: 'partial',
      note: 'For a model that takes no images, OpenCode sends a notice instead, and does not tell harn.',
    },
    contextTelemetry: { support: 'supported' },
    preCompactionSignal: {
      support: 'unsupported',
      note: 'Over ACP, OpenCode does not tell of a compaction.',
    },
    postCompactionSignal: {
      support: 'unsupported',
      note: 'Over ACP, OpenCode does not tell of a compaction.',
    },
    compaction: { support: 'supported' },
    structuredOutput: { support: 'unsupported', note: 'Over ACP, OpenCode takes no schema.' },
    errorClassification: {
      support: 'unsupported',
      note: "OpenCode withholds the HTTP status, so only the provider's wording tells failures apart.",
    },
    instructions: {
      support: 'unsupported',
      note: 'OpenCode takes additions to its system prompt only from instruction files, and harn passes none.',
    },
    projectInstructions: { support: 'supported', note: 'It reads AGENTS.md.' },
    mcp: { support: 'supported' },
    scopedRules: {
      support: 'unsupported',
      note: 'OpenCode chooses when to ask and how to word a call, so the only scoped rules are those that allow MCP tools.',
    },
    hooks: {
      support: 'unsupported',
      note: 'OpenCode has plugins in JavaScript, and no hooks that are commands.',
    },
    hermetic: {
      support: 'unsupported',
      note: "OpenCode has no switch that leaves out the operator's own config.",
    },
    ephemeral: { support: 'unsupported', note: 'OpenCode stores every session.' },
    fork: { support: 'supported' },
    spendCap: {
      support: 'unsupported',
      note: 'OpenCode has no cap, and tells its spend only once it has answered.',
    },
    multiPrompt: { support: 'supported' },
    promptCaching: { support: 'supported' },
    subagents: {
      support: 'unsupported',
      note: "OpenCode reports neither a subagent's calls nor its cost, and never passes its questions on, so harn turns subagents off.",
    },
  },
};
