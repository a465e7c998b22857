import { randomBytes } from 'node:crypto';

/** A word that no earlier run, cache or fixture can hold. */
export const nonce = (): string => `nonce${randomBytes(8).toString('hex')}`;
