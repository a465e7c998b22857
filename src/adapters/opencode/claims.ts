import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported, unsupported } = claims;

/** What OpenCode and its forks claim, in notes that call the CLI by `name`. */
export const claimsOf = (name: string): Profile['capabilities'] => ({
  invocation: supported(),
  modelSelection: supported('An id has the form provider/model.'),
  effortSelection: supported(
    'The level must be a variant of the model. If not, the turn fails before its prompt is sent.',
  ),
  maxTurns: partial('harn interrupts it after the last round. One more request may start, and is cancelled.'),
  finalResult: supported(),
  sessionId: supported(),
  cost: supported(
    `${name} gives the last request's tokens and the whole session's cost. ` +
      'So a turn that calls a tool has no tokens, and a resumed turn has no cost.',
  ),
  toolEvidence: supported(),
  policyMapping: supported(
    'Subagents are off, unless your config has a rule for task and the policy has no ask or deny.',
  ),
  filesystemPolicyProjection: unsupported(`${name} has no sandbox.`),
  interruption: supported(),
  streaming: supported(),
  steering: partial('The message waits until the agent has answered.'),
  resume: supported(),
  images: partial(
    `For a model that takes no images, ${name} sends a notice instead, and does not tell harn.`,
  ),
  contextTelemetry: supported(),
  preCompactionSignal: unsupported(`Over ACP, ${name} does not tell of a compaction.`),
  postCompactionSignal: unsupported(`Over ACP, ${name} does not tell of a compaction.`),
  compaction: supported(),
  structuredOutput: unsupported(`Over ACP, ${name} takes no schema.`),
  errorClassification: unsupported(
    `${name} withholds the HTTP status, so only the provider's wording tells failures apart.`,
  ),
  instructions: unsupported(
    `${name} takes additions to its system prompt only from instruction files, and harn passes none.`,
  ),
  projectInstructions: supported('It reads AGENTS.md.'),
  mcp: supported(),
  scopedRules: unsupported(
    `${name} chooses when to ask and how to word a call, so the only scoped rules are those that allow MCP tools.`,
  ),
  hooks: unsupported(`${name} has plugins in JavaScript, and no hooks that are commands.`),
  hermetic: unsupported(`${name} has no switch that leaves out the operator's own config.`),
  ephemeral: unsupported(`${name} stores every session.`),
  fork: supported(),
  spendCap: unsupported(`${name} has no cap, and tells its spend only once it has answered.`),
  multiPrompt: supported(),
  promptCaching: supported(),
  subagents: unsupported(
    `${name} reports neither a subagent's calls nor its cost, and never passes its questions on, so harn turns subagents off.`,
  ),
});
