import { HarnError } from '../../base/errors/harn-error.js';
import type { Adapter, Feature, TurnRequest } from '../../sdk/index.js';
import type { RequestEntry } from './entry.js';
import { REQUEST_OPTIONS } from './request-options.js';
import { ADAPTER_OPTIONS } from './table.js';

/** All that an adapter can express: the request's options, and the controls of a running turn. */
export const FEATURES: Record<Feature, Pick<RequestEntry<unknown, unknown>, 'cannot' | 'dimension'>> = {
  ...REQUEST_OPTIONS,
  scopedRules: {
    cannot: 'apply a rule other than shell, edit and web',
    dimension: 'scopedRules',
  },
  multiPrompt: { cannot: 'keep a process for several prompts', dimension: 'multiPrompt' },
  steer: { cannot: 'steer a running turn', dimension: 'steering' },
  compact: { cannot: 'start a compaction', dimension: 'compaction' },
};

export function requireFeature({ features, limits, profile }: Adapter, feature: Feature): void {
  if (features.includes(feature)) return;
  const { cannot, dimension } = FEATURES[feature];
  const claim = profile.capabilities[dimension];
  const limit = limits?.[feature] ?? (claim?.support === 'unsupported' ? claim.note : undefined);
  throw new HarnError('unsupported', `The ${profile.id} adapter cannot ${cannot}. ${limit ?? ''}`.trim(), {
    hint: `Leave that out, or choose another adapter. See ${dimension} in: harn adapter show ${profile.id}`,
  });
}

/** A fixed request for each option that the adapter expresses: the inputs of offline probes and of its digest. */
export function standardOptions({
  features,
  profile,
}: Adapter): Partial<Record<Feature, Partial<TurnRequest>>> {
  const samples = ADAPTER_OPTIONS.map(([name, { sample }]) => [name, sample(profile)] as const);
  return Object.fromEntries(samples.filter(([name, sample]) => sample && features.includes(name)));
}
