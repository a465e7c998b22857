import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported, unsupported } = claims;

const NO_TOKENS = 'Over ACP, Kimi Code reports no spend.';
const NO_SIGNAL =
  'Kimi Code tells of a compaction that it starts by itself, but harn cannot start one to check that.';

export const profile: Profile = {
  id: 'kimi',
  displayName: 'Kimi Code',
  binary: 'kimi',
  installHint: 'Install it, on Node 22.19 or later, with: npm install -g @moonshot-ai/kimi-code',
  loginHint: 'Log in with: kimi login',
  effortValues: ['off', 'on', 'low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-29', version: '2.1.0' },
  billingVariables: ['KIMI_API_KEY', 'KIMI_MODEL_API_KEY', 'KIMI_MODEL_NAME'],
  note: "With no policy, Kimi Code's own defaults let it edit a git repository and use the web.",
  capabilities: {
    invocation: supported(),
    modelSelection: supported('An id is the name of a model in its config.toml.'),
    effortSelection: supported(
      'The model must list the level. If not, the turn fails before its prompt is sent.',
    ),
    maxTurns: partial(
      'Kimi Code does not say when its own cap ends a turn, so harn interrupts it after the last round. One more request may start.',
    ),
    finalResult: supported(),
    sessionId: supported(),
    cost: unsupported(NO_TOKENS),
    toolEvidence: supported(),
    policyMapping: unsupported(
      'Kimi Code never asks before it edits a git repository or uses the web, so ask is refused for those. ' +
        'Allow and deny hold, and so does ask for shell.',
    ),
    filesystemPolicyProjection: unsupported('Kimi Code has no sandbox.'),
    interruption: supported(),
    streaming: supported(),
    steering: partial('Over ACP, the message waits until Kimi Code has answered.'),
    resume: supported(),
    images: supported(),
    contextTelemetry: supported(),
    preCompactionSignal: unsupported(NO_SIGNAL),
    postCompactionSignal: unsupported(NO_SIGNAL),
    compaction: unsupported(
      'Over ACP, Kimi Code compacts in the background and does not say if that fails, so harn cannot wait for it.',
    ),
    structuredOutput: unsupported('Kimi Code takes no schema.'),
    errorClassification: unsupported(
      'Over ACP, Kimi Code reports a refused key. At any other failure it ends the turn and gives no reason.',
    ),
    instructions: unsupported('Over ACP, Kimi Code takes no text for its system prompt.'),
    projectInstructions: supported('It reads AGENTS.md.'),
    mcp: supported(),
    scopedRules: unsupported(
      'Kimi Code chooses when to ask and applies no rules, so the only scoped rules are those that allow MCP tools.',
    ),
    hooks: unsupported("Kimi Code takes hooks from the operator's config, and none from a project."),
    hermetic: unsupported("Kimi Code has no switch that leaves out a project's instruction files."),
    ephemeral: unsupported('Kimi Code stores every session.'),
    fork: supported(),
    spendCap: unsupported(NO_TOKENS),
    multiPrompt: supported(),
    promptCaching: supported(),
    subagents: unsupported("Over ACP, Kimi Code reports neither a subagent's calls nor its spend."),
  },
};
