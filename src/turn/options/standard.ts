import type { Adapter, Feature, TurnRequest } from '../../sdk/index.js';

export type StandardOptions = Partial<Record<Feature, Partial<TurnRequest>>>;

/** A fixed value for each option that the adapter expresses: the inputs of offline probes and of its digest. */
export function standardOptions({ features, profile }: Adapter): StandardOptions {
  const effort = profile.effortValues.at(-1);
  const all: StandardOptions = {
    model: { model: 'standard-model-id' },
    ...(effort !== undefined && { effort: { effort } }),
    maxTurns: { maxTurns: 7919 },
    sandbox: { sandbox: 'read-only' },
    writableRoots: { sandbox: 'workspace-write', writableRoots: ['/standard-root'] },
    policy: { policy: { shell: 'allow', edit: 'deny' } },
    resume: { resume: '00000000-0000-4000-8000-000000000000' },
    images: { images: [{ path: '/standard.png', mediaType: 'image/png', base64: 'AA==' }] },
    schema: { schema: { type: 'object', properties: { answer: { type: 'string' } } } },
  };
  return Object.fromEntries(Object.entries(all).filter(([feature]) => features.includes(feature as Feature)));
}
