import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported, unsupported } = claims;

/** pi reads `<NAME>_API_KEY` for each. */
const PROVIDERS =
  `AI_GATEWAY ANTHROPIC ANT_LING AZURE_OPENAI BASETEN CEREBRAS CLOUDFLARE DEEPSEEK FIREWORKS GEMINI
  GOOGLE_CLOUD GROQ KIMI META MINIMAX MINIMAX_CN MISTRAL MOONSHOT NVIDIA OPENAI OPENCODE OPENROUTER RADIUS TOGETHER XAI
  XIAOMI ZAI`.split(/\s+/);

export const profile: Profile = {
  id: 'pi',
  displayName: 'pi',
  binary: 'pi',
  installHint: 'Install it with: npm install -g @earendil-works/pi-coding-agent (it needs Node 22.19)',
  loginHint: 'Log in with: pi auth login <provider>',
  effortValues: ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-29', version: '1.10.0' },
  billingVariables: [
    ...PROVIDERS.map((name) => `${name}_API_KEY`),
    'ANTHROPIC_AUTH_TOKEN',
    'AWS_BEARER_TOKEN_BEDROCK',
  ],
  loginVariables: ['ANTHROPIC_OAUTH_TOKEN'],
  note: "With no policy, pi runs every call. It ignores a folder's .pi until you have trusted that folder in pi.",
  notApplicable: { subagents: 'pi has no subagents.' },
  capabilities: {
    invocation: supported(),
    modelSelection: supported('pi takes a name as a pattern; a warning names any other model that it chose.'),
    effortSelection: supported('A level that the model lacks fails the turn before any request.'),
    maxTurns: partial(
      'pi has no cap, so harn interrupts it after the last round. One more request may start, and is cancelled.',
    ),
    finalResult: supported(),
    sessionId: supported(),
    cost: supported("pi's own estimate. A model that it has no price for gives tokens alone."),
    toolEvidence: supported(),
    policyMapping: supported(
      "An extension of harn's holds each call. The tools of other extensions have no kind, so no kind's rule covers them.",
    ),
    filesystemPolicyProjection: unsupported('pi has no sandbox.'),
    interruption: supported(),
    streaming: supported(),
    steering: supported('Taken after the running tool calls.'),
    resume: supported('Only in the folder where the session began; a fork works anywhere.'),
    images: supported('With a model that takes none, the turn fails before any request.'),
    contextTelemetry: supported(),
    preCompactionSignal: supported(),
    postCompactionSignal: supported(),
    compaction: supported('By default pi keeps the last 20,000 tokens, and refuses a shorter conversation.'),
    structuredOutput: supported('The model answers through a tool that harn adds.'),
    errorClassification: supported(),
    instructions: supported("Added text takes the place of pi's APPEND_SYSTEM.md."),
    projectInstructions: supported('It reads AGENTS.md, and CLAUDE.md only where there is none.'),
    mcp: supported(),
    scopedRules: supported('A rule that allows part of a kind makes the rest need approval.'),
    hooks: supported('A hook is an extension that handles tool_call.'),
    hermetic: partial(
      'pi has no switch for your own settings.json, so its default model, tools and shell still apply.',
    ),
    ephemeral: supported(),
    fork: supported(),
    spendCap: supported('A money budget is refused for a model that pi has no price for.'),
    multiPrompt: supported(),
    promptCaching: supported(),
  },
};
