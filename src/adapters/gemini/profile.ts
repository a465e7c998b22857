import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported, unsupported } = claims;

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
    invocation: supported(),
    modelSelection: supported(),
    effortSelection: unsupported('Gemini CLI takes it from its settings files alone.'),
    maxTurns: partial(
      "harn interrupts it after the last round's first tool call. One more request may start, and is cancelled.",
    ),
    finalResult: supported(),
    sessionId: supported(),
    cost: partial(
      'Tokens but no money. Its side requests, such as the one that chooses a model, are not counted.',
    ),
    toolEvidence: partial(
      'A command is completed whatever its exit code, and a call of a kind that is denied outright is not reported.',
    ),
    policyMapping: partial(
      'Under ask, Gemini CLI still runs commands that it knows to be harmless, such as ls; a warning says so.',
    ),
    filesystemPolicyProjection: unsupported(
      "On Linux, Gemini CLI's --sandbox needs a container engine, so harn does not use it.",
    ),
    interruption: supported(),
    streaming: supported(),
    steering: partial('The message waits until the agent has answered.'),
    resume: supported('Only in the folder where the session began.'),
    images: supported(),
    contextTelemetry: supported(),
    preCompactionSignal: unsupported('Over ACP, Gemini CLI does not tell of a compaction.'),
    postCompactionSignal: unsupported('Over ACP, Gemini CLI does not tell of a compaction.'),
    compaction: unsupported('Over ACP, Gemini CLI has no command that compacts.'),
    structuredOutput: unsupported('Gemini CLI takes no schema.'),
    errorClassification: supported(),
    instructions: unsupported(
      'Gemini CLI takes additions to its system prompt from instruction files alone.',
    ),
    projectInstructions: supported('It reads GEMINI.md, in a folder that it trusts.'),
    mcp: supported('Only in a folder that Gemini CLI trusts. Elsewhere, harn refuses.'),
    scopedRules: unsupported(
      'Gemini CLI chooses when to ask and how to word a call, so the only scoped rules are those that allow MCP tools.',
    ),
    hooks: unsupported(
      'Over ACP, Gemini CLI never runs tool hooks, and a turn gives a notice. harn test and harn audit try them headless.',
    ),
    hermetic: unsupported("Gemini CLI has no switch that leaves out the operator's own settings."),
    ephemeral: unsupported('Gemini CLI stores every session.'),
    fork: unsupported('Over ACP, Gemini CLI cannot fork a session.'),
    spendCap: unsupported('Gemini CLI has no cap, and tells its spend only once it has answered.'),
    multiPrompt: supported(),
    promptCaching: partial(
      'Gemini CLI lists its skills in no fixed order, so a resume now and then misses the cache. A rehearsal turns skills off.',
    ),
    subagents: unsupported('Over ACP, Gemini CLI denies calls to its general subagent.'),
  },
};
