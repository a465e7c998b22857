import type { AcpAgent, Feature } from '../../sdk/index.js';
import { dialect } from './dialect.js';
import { launch } from './launch.js';

export const BY_LAUNCH: Feature[] = [
  'model',
  'scopedRules',
  'instructions',
  'systemPrompt',
  'hermetic',
  'ephemeral',
];

export const agent: AcpAgent = {
  launch,
  launchExpresses: BY_LAUNCH,
  compactCommand: '/compress',
  forkRequest: { method: 'qwen/control/session/branch', idField: 'newSessionId' },
  dialect: (request) => dialect(request),
};
