import type { Profile } from '../../sdk/index.js';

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
    invocation: { support: 'supported' },
    modelSelection: {
      support: 'supported',
      note: 'pi takes a name as a pattern; a warning names any other model that it chose.',
    },
    effortSelection: {
      support: 'supported',
      note: 'A level that the model lacks fails the turn before any request.',
    },
    maxTurns: {
      support: 'partial',
      note: 'pi has no cap, so harn interrupts it after the last round. One more request may start, and is cancelled.',
    },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: {
      support: 'supported',
      note: "pi's own estimate. A model that it has no price for gives tokens alone.",
    },
    toolEvidence: { support: 'supported' },
    policyMapping: {
      support: 'supported',
      note: "An extension of harn's holds each call. The tools of other extensions have no kind, so no kind's rule covers them.",
    },
    filesystemPolicyProjection: { support: 'unsupported', note: 'pi has no sandbox.' },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'supported', note: 'Taken after the running tool calls.' },
    resume: {
      support: 'supported',
      note: 'Only in the folder where the session began; a fork works anywhere.',
    },
    images: {
      support: 'supported',
      note: 'With a model that takes none, the turn fails before any request.',
    },
    contextTelemetry: { support: 'supported' },
    preCompactionSignal: { support: 'supported' },
    postCompactionSignal: { support: 'supported' },
    compaction: {
      support: 'supported',
      note: 'By default pi keeps the last 20,000 tokens, and refuses a shorter conversation.',
    },
    structuredOutput: { support: 'supported', note: 'The model answers through a tool that harn adds.' },
    errorClassification: { support: 'supported' },
    instructions: { support: 'supported', note: "Added text takes the place of pi's APPEND_SYSTEM.md." },
    projectInstructions: {
      support: 'supported',
      note: 'It reads AGENTS.md, and CLAUDE.md only where there is none.',
    },
    mcp: { support: 'supported' },
    scopedRules: {
      support: 'supported',
      note: 'A rule that allows part of a kind makes the rest need approval.',
    },
    hooks: { support: 'supported', note: 'A hook is an extension that handles tool_call.' },
    hermetic: {
      support: 'partial',
      note: 'pi has no switch for your own settings.json, so its default model, tools and shell still apply.',
    },
    ephemeral: { support: 'supported' },
    fork: { support: 'supported' },
    spendCap: {
      support: 'supported',
      note: 'A money budget is refused for a model that pi has no price for.',
    },
    multiPrompt: { support: 'supported' },
    promptCaching: { support: 'supported' },
  },
};
