import type { Profile } from '../../sdk/index.js';

export const profile: Profile = {
  id: 'copilot',
  displayName: 'GitHub Copilot CLI',
  binary: 'copilot',
  installHint: 'Install it with: npm install -g @github/copilot',
  loginHint: 'Log in with: copilot login',
  effortValues: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-25', version: '1.0.102' },
  billingVariables: [
    'COPILOT_PROVIDER_API_KEY',
    'COPILOT_PROVIDER_API_KEY_COMMAND',
    'COPILOT_PROVIDER_BEARER_TOKEN',
    'COPILOT_PROVIDER_BASE_URL',
    'COPILOT_GITHUB_TOKEN',
    'GH_TOKEN',
    'GITHUB_TOKEN',
  ],
  note: 'harn runs the installed executable itself, and not a newer release that Copilot has downloaded.',
  capabilities: {
    invocation: { support: 'supported' },
    modelSelection: { support: 'supported' },
    effortSelection: {
      support: 'supported',
      note: 'With a model that takes no effort, the turn fails before its prompt is sent.',
    },
    maxTurns: {
      support: 'partial',
      note: 'harn interrupts it after the last round. One more request may start, and is cancelled.',
    },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: { support: 'partial', note: 'Copilot reports tokens but no money.' },
    toolEvidence: { support: 'supported' },
    policyMapping: {
      support: 'partial',
      note:
        'A refused request ends the turn without an answer; under deny, the model goes on. ' +
        "Under ask, a call that Copilot's saved approvals allow is not asked about; a warning says so.",
    },
    filesystemPolicyProjection: {
      support: 'unsupported',
      note: 'Over ACP, Copilot takes no sandbox for a session.',
    },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'partial', note: 'The message waits until the agent has answered.' },
    resume: { support: 'supported' },
    images: { support: 'supported' },
    contextTelemetry: { support: 'supported' },
    preCompactionSignal: { support: 'supported' },
    postCompactionSignal: { support: 'supported' },
    compaction: { support: 'supported' },
    structuredOutput: { support: 'unsupported', note: 'Over ACP, Copilot takes no schema.' },
    errorClassification: { support: 'supported' },
    instructions: {
      support: 'unsupported',
      note: 'Copilot takes additions to its system prompt from instruction files alone.',
    },
    projectInstructions: { support: 'supported', note: 'It reads AGENTS.md.' },
    mcp: { support: 'supported' },
    scopedRules: {
      support: 'unsupported',
      note: 'Copilot chooses when to ask and how to word a call, so the only scoped rules are those that allow MCP tools.',
    },
    hooks: { support: 'supported', note: 'Only in a folder that Copilot trusts.' },
    hermetic: {
      support: 'unsupported',
      note: "Copilot has no switch that leaves out all of the operator's own setup.",
    },
    ephemeral: { support: 'unsupported', note: 'Copilot stores every session.' },
    fork: { support: 'unsupported', note: 'Over ACP, Copilot cannot fork a session.' },
    spendCap: { support: 'unsupported', note: 'Copilot has no cap in tokens or dollars.' },
    multiPrompt: { support: 'supported' },
    promptCaching: { support: 'supported' },
    subagents: { support: 'supported', note: 'A refused request ends the subagent, and the turn goes on.' },
  },
};
