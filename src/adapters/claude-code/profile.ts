import type { Profile } from '../../sdk/index.js';

export const profile: Profile = {
  id: 'claude-code',
  displayName: 'Claude Code',
  binary: 'claude',
  installHint: 'Install it with: npm install -g @anthropic-ai/claude-code',
  loginHint: 'Log in with: claude auth login',
  effortValues: ['low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-25', version: '2.1.358' },
  billingVariables: [
    'ANTHROPIC_API_KEY',
    'ANTHROPIC_AUTH_TOKEN',
    'CLAUDE_CODE_USE_BEDROCK',
    'CLAUDE_CODE_USE_VERTEX',
    'CLAUDE_CODE_USE_FOUNDRY',
    'CLAUDE_CODE_USE_ANTHROPIC_AWS',
    'CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD',
    'CLAUDE_CODE_USE_MANTLE',
    'CLAUDE_CODE_USE_GATEWAY',
    'ANTHROPIC_PROFILE',
    'ANTHROPIC_FEDERATION_RULE_ID',
  ],
  loginVariables: ['CLAUDE_CODE_OAUTH_TOKEN'],
  capabilities: {
    invocation: { support: 'supported' },
    modelSelection: { support: 'supported', note: 'A fallback to another model is reported as a warning.' },
    effortSelection: {
      support: 'supported',
      note: 'A level that the model would drop or lower fails the turn before the model is called.',
    },
    maxTurns: {
      support: 'supported',
      note: "The last round's tools still run. Each subagent gets as many rounds, and one more ends the turn.",
    },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: { support: 'supported', note: "Claude Code's own estimate, from list prices." },
    toolEvidence: { support: 'supported' },
    policyMapping: { support: 'supported', note: "The operator's own deny and ask rules outrank an allow." },
    filesystemPolicyProjection: {
      support: 'supported',
      note:
        'Needs bubblewrap and socat on Linux. Under workspace-write, .git is writable but for its hooks and config. ' +
        "Commands reach only the hosts that the operator's settings allow. Only the turn's own MCP servers run, unconfined. " +
        'It may leave empty bookkeeping entries in .claude and .git.',
    },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'supported', note: 'Taken after the running tool call or reply.' },
    resume: { support: 'supported', note: 'The model carries over; the effort does not.' },
    images: { support: 'supported' },
    contextTelemetry: {
      support: 'supported',
      note: "The window is the model's; Claude Code may compact well before it is full.",
    },
    preCompactionSignal: { support: 'supported' },
    postCompactionSignal: { support: 'supported' },
    compaction: { support: 'supported' },
    structuredOutput: {
      support: 'supported',
      note: 'It takes the keywords of draft 7, in a schema of at most 120 KiB.',
    },
    errorClassification: { support: 'supported' },
  },
};
