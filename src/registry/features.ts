import type { Feature } from '../sdk/index.js';

/** Every feature, with words that complete "The adapter cannot …". */
export const FEATURE_NAMES: Record<Feature, string> = {
  model: 'choose a model',
  effort: 'choose an effort',
  maxTurns: 'cap model rounds',
  sandbox: 'enforce a sandbox',
  writableRoots: 'add writable roots',
  policy: 'apply allow, deny or ask',
  resume: 'resume a session',
  images: 'attach images',
  schema: 'take an output schema',
  steer: 'steer a running turn',
  compact: 'start a compaction',
};
