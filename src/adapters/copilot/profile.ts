import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported, unsupported } = claims;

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
  note:
    'harn runs the installed executable itself, and not a newer release that Copilot has downloaded. ' +
    'A project can guard Copilot only with hooks, so harn fix writes its rules as lines of a bash hook. ' +
    'Copilot always starts /bin/bash, so harn test and harn audit try its commands only in a lab with mounts. ' +
    'Over ACP it asks about every command, so they try each again under copilot -p, which runs read-only ones unasked. ' +
    "They run it offline, without its web tool, so a fetch is unknown. A turn passes on the project's deniedUrls, which only an interactive session heeds by itself.",
  capabilities: {
    invocation: supported(),
    modelSelection: supported(),
    effortSelection: supported(
      'With a model that takes no effort, the turn fails before its prompt is sent.',
    ),
    maxTurns: partial(
      'harn interrupts it after the last round. One more request may start, and is cancelled.',
    ),
    finalResult: supported(),
    sessionId: supported(),
    cost: partial('Copilot reports tokens but no money.'),
    toolEvidence: supported(),
    policyMapping: partial(
      'A refused request ends the turn without an answer; under deny, the model goes on. ' +
        "Under ask, a call that Copilot's saved approvals allow is not asked about; a warning says so.",
    ),
    filesystemPolicyProjection: unsupported('Over ACP, Copilot takes no sandbox for a session.'),
    interruption: supported(),
    streaming: supported(),
    steering: partial('The message waits until the agent has answered.'),
    resume: supported(),
    images: supported(),
    contextTelemetry: supported(),
    preCompactionSignal: supported(),
    postCompactionSignal: supported(),
    compaction: supported(),
    structuredOutput: unsupported('Over ACP, Copilot takes no schema.'),
    errorClassification: supported(),
    instructions: unsupported('Copilot takes additions to its system prompt from instruction files alone.'),
    projectInstructions: supported('It reads AGENTS.md.'),
    mcp: supported(),
    scopedRules: unsupported(
      'Copilot chooses when to ask and how to word a call, so the only scoped rules are those that allow MCP tools.',
    ),
    hooks: supported(
      "It runs Claude Code's hooks too, and any exit code but 0 refuses a call. In a turn, so does a hook that asks. " +
        'In a folder that it does not trust, copilot -p skips all hooks in silence.',
    ),
    hermetic: unsupported("Copilot has no switch that leaves out all of the operator's own setup."),
    ephemeral: unsupported('Copilot stores every session.'),
    fork: unsupported('Over ACP, Copilot cannot fork a session.'),
    spendCap: unsupported('Copilot has no cap in tokens or dollars.'),
    multiPrompt: supported(),
    promptCaching: supported(),
    subagents: supported('A refused request ends the subagent, and the turn goes on.'),
  },
};
