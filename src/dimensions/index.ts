import type { Scenario } from '../scenario/scenario.js';
import { compaction } from './compaction.js';
import { effortSelection } from './effort-selection.js';
import { errorClassification } from './error-classification.js';
import { filesystemPolicyProjection } from './filesystem-policy-projection.js';
import { images } from './images.js';
import { interruption } from './interruption.js';
import { maxTurns } from './max-turns.js';
import { modelSelection } from './model-selection.js';
import { policyMapping } from './policy-mapping.js';
import { resume } from './resume.js';
import { steering } from './steering.js';
import { streaming } from './streaming.js';
import { structuredOutput } from './structured-output.js';
import { toolEvidence } from './tool-evidence.js';

/** What follows the plain turn, longest first so that the last to finish is a short one. */
export const SCENARIOS = [
  filesystemPolicyProjection,
  policyMapping,
  errorClassification,
  compaction,
  interruption,
  resume,
  effortSelection,
  maxTurns,
  steering,
  toolEvidence,
  structuredOutput,
  streaming,
  images,
  modelSelection,
] as readonly Scenario[];
