import type { Helpers } from '../index.js';

export const claims: Helpers['claims'] = Object.freeze<Helpers['claims']>({
  supported: (note) => ({ support: 'supported', ...(note && { note }) }),
  partial: (note) => ({ support: 'partial', note }),
  unsupported: (note) => ({ support: 'unsupported', ...(note && { note }) }),
});
