import type { Intent } from '../../index.js';

export const splitNeed: Intent['splitNeed'] = (need) => {
  const verb = (['read', 'write'] as const).find((each) => need.startsWith(`${each} `));
  return { verb, path: verb ? need.slice(verb.length + 1) : '' };
};
