import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { supported } = claims;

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
    invocation: supported(),
    modelSelection: supported('A fallback to another model is reported as a warning.'),
    effortSelection: supported(
      'A level that the model would drop or lower fails the turn before the model is called.',
    ),
    maxTurns: supported(
      "The last round's tools still run. Each subagent gets as many rounds, and one more ends the turn.",
    ),
    finalResult: supported(),
    sessionId: supported(),
    cost: supported("Claude Code's own estimate, from list prices."),
    toolEvidence: supported(),
    policyMapping: supported("The operator's own deny and ask rules outrank an allow."),
    filesystemPolicyProjection: supported(
      'Needs bubblewrap and socat on Linux. Under workspace-write, .git is writable but for its hooks and config. ' +
        "Commands reach only the hosts that the operator's settings allow. Only the turn's own MCP servers run, unconfined. " +
        'It may leave empty bookkeeping entries in .claude and .git.',
    ),
    interruption: supported(),
    streaming: supported(),
    steering: supported('Taken after the running tool call or reply.'),
    resume: supported('The model carries over; the effort does not.'),
    images: supported(),
    contextTelemetry: supported("The window is the model's; Claude Code may compact well before it is full."),
    preCompactionSignal: supported(),
    postCompactionSignal: supported(),
    compaction: supported(),
    structuredOutput: supported('It takes the keywords of draft 7, in a schema of at most 120 KiB.'),
    errorClassification: supported(),
    instructions: supported(),
    projectInstructions: supported('It reads CLAUDE.md, and AGENTS.md only where there is none.'),
    mcp: supported(),
    scopedRules: supported(),
    hooks: supported('A hook that fails lets the call run.'),
    hermetic: supported(),
    ephemeral: supported(),
    fork: supported(),
    spendCap: supported("Money is Claude Code's own estimate, from list prices."),
    multiPrompt: supported(),
    promptCaching: supported(),
    subagents: supported(),
  },
};
