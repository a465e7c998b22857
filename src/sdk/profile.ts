import type { Dimension } from './dimensions.js';

export type { Dimension };

/** `unknown` is never read as false. */
export type Support = 'supported' | 'partial' | 'unsupported' | 'unknown';

/** What the adapter exposes, not all that the vendor's product can do. */
export interface Claim {
  /** How far the dimension works. */
  support: Support;
  /** Limits and quirks. `partial` needs one. */
  note?: string;
}

/** Who an adapter is and what it claims. Plain data: it is printed, and its digest is stored in records. */
export interface Profile {
  /** Lower-case letters, digits and hyphens. It names files, so nothing else is accepted. */
  id: string;
  /** The product's name, for people. */
  displayName: string;
  /** The command to look for on PATH. */
  binary: string;
  /** How to install that command. */
  installHint: string;
  /** How to log in. */
  loginHint: string;
  /** The effort levels that a request may name. Empty when effort cannot be chosen. */
  effortValues: readonly string[];
  /** The vendor version that the claims were really checked against, and when (`YYYY-MM-DD`). */
  verified?: { date: string; version: string };
  /** A dimension left out is `unknown`. */
  capabilities: Partial<Record<Dimension, Claim>>;
  /** Dimensions that have no meaning for this vendor, each with the reason. */
  notApplicable?: Partial<Record<Dimension, string>>;
  /** Variables that move billing off a stored login. Removed under `subscriptionOnly`; their values are redacted. */
  billingVariables?: readonly string[];
  /** Variables that hold a subscription's own login, as in CI. Always kept; their values are redacted. */
  loginVariables?: readonly string[];
  /** What an operator should know that belongs to no one dimension. */
  note?: string;
}
