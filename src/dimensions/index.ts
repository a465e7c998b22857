import { compaction } from './compaction.js';
import { contextTelemetry } from './context-telemetry.js';
import { cost } from './cost.js';
import { effortSelection } from './effort-selection.js';
import { errorClassification } from './error-classification.js';
import { filesystemPolicyProjection } from './filesystem-policy-projection.js';
import { finalResult } from './final-result.js';
import { images } from './images.js';
import { interruption } from './interruption.js';
import { invocation } from './invocation.js';
import { maxTurns } from './max-turns.js';
import { modelSelection } from './model-selection.js';
import { policyMapping } from './policy-mapping.js';
import { postCompactionSignal } from './post-compaction-signal.js';
import { preCompactionSignal } from './pre-compaction-signal.js';
import { resume } from './resume.js';
import { sessionId } from './session-id.js';
import { steering } from './steering.js';
import { streaming } from './streaming.js';
import { structuredOutput } from './structured-output.js';
import { toolEvidence } from './tool-evidence.js';

/** The first release's. Every adapter is checked on these, whether it claims them or not. This list is closed. */
export const CORE = [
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
] as const;

/** Every dimension, in the order of reports. A new one goes at the end. */
export const DEFINITIONS = [...CORE] as const;
