import type { Adapter, Redirect } from '../../sdk/index.js';
import { WIRES } from './wire/index.js';

/** The adapter's redirect, or why it has none that this harn can use. */
export function redirectOf({ redirect }: Adapter): Redirect | string {
  if (!redirect) return 'Its CLI cannot be pointed at a scripted model.';
  return Object.hasOwn(WIRES, redirect.protocol)
    ? redirect
    : `This harn does not speak ${redirect.protocol}.`;
}
