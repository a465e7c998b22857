import { builtInAdapters } from '../../src/adapters/built-in.ts';

const idsOf = (adapters) => adapters.map(({ profile }) => profile.id);

export const OPTIONAL_ADAPTERS = builtInAdapters.filter(({ optional }) => optional);
export const OPTIONAL_IDS = idsOf(OPTIONAL_ADAPTERS);

/** The adapters that a command sees with no config and no plugin. */
export const DEFAULT_IDS = idsOf(builtInAdapters.filter(({ optional }) => !optional));
