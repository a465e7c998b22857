import { DIMENSIONS, type Dimension } from '../../sdk/dimensions.js';
import { interruption } from './control/interruption.js';
import { maxTurns } from './control/max-turns.js';
import { spendCap } from './control/spend-cap.js';
import { steering } from './control/steering.js';
import { compaction } from './conversations/compaction.js';
import { ephemeral } from './conversations/ephemeral.js';
import { fork } from './conversations/fork.js';
import { multiPrompt } from './conversations/multi-prompt.js';
import { postCompactionSignal } from './conversations/post-compaction-signal.js';
import { preCompactionSignal } from './conversations/pre-compaction-signal.js';
import { promptCaching } from './conversations/prompt-caching.js';
import { resume } from './conversations/resume.js';
import { filesystemPolicyProjection } from './guardrails/filesystem-policy-projection.js';
import { hooks } from './guardrails/hooks.js';
import { policyMapping } from './guardrails/policy-mapping.js';
import { scopedRules } from './guardrails/scoped-rules.js';
import { subagents } from './guardrails/subagents.js';
import { effortSelection } from './requests/effort-selection.js';
import { images } from './requests/images.js';
import { invocation } from './requests/invocation.js';
import { modelSelection } from './requests/model-selection.js';
import { structuredOutput } from './requests/structured-output.js';
import { contextTelemetry } from './results/context-telemetry.js';
import { cost } from './results/cost.js';
import { errorClassification } from './results/error-classification.js';
import { finalResult } from './results/final-result.js';
import { sessionId } from './results/session-id.js';
import { streaming } from './results/streaming.js';
import { toolEvidence } from './results/tool-evidence.js';
import { hermetic } from './setup/hermetic.js';
import { instructions } from './setup/instructions.js';
import { mcp } from './setup/mcp.js';
import { projectInstructions } from './setup/project-instructions.js';
import type { Definition } from './shared/definition.js';

const BY_NAME: { [Name in Dimension]: Definition<Name> } = {
  invocation,
  modelSelection,
  effortSelection,
  maxTurns,
  finalResult,
  sessionId,
  cost,
  toolEvidence,
  policyMapping,
  filesystemPolicyProjection,
  interruption,
  streaming,
  steering,
  resume,
  images,
  contextTelemetry,
  preCompactionSignal,
  postCompactionSignal,
  compaction,
  structuredOutput,
  errorClassification,
  instructions,
  projectInstructions,
  mcp,
  scopedRules,
  hooks,
  hermetic,
  ephemeral,
  fork,
  spendCap,
  multiPrompt,
  promptCaching,
  subagents,
};

/** Every dimension, in the order of reports. */
export const DEFINITIONS: readonly Definition<Dimension>[] = DIMENSIONS.map((name) => BY_NAME[name]);
