import type { Profile } from '../../sdk/index.js';

/** What OpenCode and its forks claim, in notes that call the CLI by `name`. */
export const claimsOf = (name: string): Profile['capabilities'] => ({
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
      `${name} gives the last request's tokens and the whole session's cost. ` +
      'So a turn that calls a tool has no tokens, and a resumed turn has no cost.',
  },
  toolEvidence: { support: 'supported' },
  policyMapping: {
    support: 'supported',
    note: 'Subagents are off, unless your config has a rule for task and the policy has no ask or deny.',
  },
  filesystemPolicyProjection: { support: 'unsupported', note: `${name} has no sandbox.` },
  interruption: { support: 'supported' },
  streaming: { support: 'supported' },
  steering: { support: 'partial', note: 'The message waits until the agent has answered.' },
  resume: { support: 'supported' },
  images: {
    support: 'partial',
    note: `For a model that takes no images, ${name} sends a notice instead, and does not tell harn.`,
  },
  contextTelemetry: { support: 'supported' },
  preCompactionSignal: {
    support: 'unsupported',
    note: `Over ACP, ${name} does not tell of a compaction.`,
  },
  postCompactionSignal: {
    support: 'unsupported',
    note: `Over ACP, ${name} does not tell of a compaction.`,
  },
  compaction: { support: 'supported' },
  structuredOutput: { support: 'unsupported', note: `Over ACP, ${name} takes no schema.` },
  errorClassification: {
    support: 'unsupported',
    note: `${name} withholds the HTTP status, so only the provider's wording tells failures apart.`,
  },
  instructions: {
    support: 'unsupported',
    note: `${name} takes additions to its system prompt only from instruction files, and harn passes none.`,
  },
  projectInstructions: { support: 'supported', note: 'It reads AGENTS.md.' },
  mcp: { support: 'supported' },
  scopedRules: {
    support: 'unsupported',
    note: `${name} chooses when to ask and how to word a call, so the only scoped rules are those that allow MCP tools.`,
  },
  hooks: {
    support: 'unsupported',
    note: `${name} has plugins in JavaScript, and no hooks that are commands.`,
  },
  hermetic: {
    support: 'unsupported',
    note: `${name} has no switch that leaves out the operator's own config.`,
  },
  ephemeral: { support: 'unsupported', note: `${name} stores every session.` },
  fork: { support: 'supported' },
  spendCap: {
    support: 'unsupported',
    note: `${name} has no cap, and tells its spend only once it has answered.`,
  },
  multiPrompt: { support: 'supported' },
  promptCaching: { support: 'supported' },
  subagents: {
    support: 'unsupported',
    note: `${name} reports neither a subagent's calls nor its cost, and never passes its questions on, so harn turns subagents off.`,
  },
});
