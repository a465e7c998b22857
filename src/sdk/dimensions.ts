/** The headings under which dimensions are shown, in their order. */
export const GROUPS = ['Requests', 'Results', 'Setup', 'Guardrails', 'Control', 'Conversations'] as const;

/** Every dimension with its heading, in the order of reports. A new one goes at the end. */
const HEADINGS = {
  invocation: 'Requests',
  modelSelection: 'Requests',
  effortSelection: 'Requests',
  maxTurns: 'Control',
  finalResult: 'Results',
  sessionId: 'Results',
  cost: 'Results',
  toolEvidence: 'Results',
  policyMapping: 'Guardrails',
  filesystemPolicyProjection: 'Guardrails',
  interruption: 'Control',
  streaming: 'Results',
  steering: 'Control',
  resume: 'Conversations',
  images: 'Requests',
  contextTelemetry: 'Results',
  preCompactionSignal: 'Conversations',
  postCompactionSignal: 'Conversations',
  compaction: 'Conversations',
  structuredOutput: 'Requests',
  errorClassification: 'Results',
  instructions: 'Setup',
  projectInstructions: 'Setup',
  mcp: 'Setup',
  scopedRules: 'Guardrails',
  hooks: 'Guardrails',
  hermetic: 'Setup',
  ephemeral: 'Conversations',
  fork: 'Conversations',
  spendCap: 'Control',
  multiPrompt: 'Conversations',
  promptCaching: 'Conversations',
  subagents: 'Guardrails',
} as const;

/** What a claim can be about. The set is open: later releases add members. */
export type Dimension = keyof typeof HEADINGS;

export const DIMENSIONS = Object.keys(HEADINGS) as Dimension[];

/** The heading that a dimension is shown under. Any other name has none. */
export const groupOf = (name: string): (typeof GROUPS)[number] | undefined => HEADINGS[name as Dimension];
