import { redact } from '../../base/text/secrets.js';
import type { LogBody } from './schemas.js';

/** How many characters a long text keeps of its start, and again of its end. */
export const KEPT = 16_000;

/** A text without secrets, and how much is missing from its middle. */
export interface Clipped {
  text: string;
  leftOut: number;
}

/** Secrets go first, since a cut through one would leave a part that nothing recognises. */
function clip({ text, leftOut }: Clipped): Clipped {
  const clean = redact(text);
  const excess = clean.length - 2 * KEPT;
  if (excess <= 0) return { text: clean, leftOut };
  return { text: clean.slice(0, KEPT) + clean.slice(-KEPT), leftOut: leftOut + excess };
}

/** Adds to a text that comes in pieces, and holds no more than a few times what will be kept of it. */
export function extend({ text, leftOut }: Clipped, piece: string): Clipped {
  const longer = { text: text + piece, leftOut };
  return longer.text.length > 8 * KEPT ? clip(longer) : longer;
}

/** An entry in which each long field has lost its middle, and says so there. `leftOut` is what `text` lost before. */
export function clipEntry(body: LogBody): LogBody {
  let total = 0;
  const fields = Object.entries(body).map(([name, value]) => {
    const whole = name === 'input' && typeof value === 'object' ? JSON.stringify(value) : value;
    const earlier = name === 'text' ? (body.leftOut ?? 0) : 0;
    if (typeof whole !== 'string' || whole.length + earlier <= 2 * KEPT) return [name, value];
    const { text, leftOut } = clip({ text: whole, leftOut: earlier });
    if (leftOut === 0) return [name, value];
    total += leftOut;
    const mark = `\n[harn left out ${leftOut} characters]\n`;
    return [name, (text.slice(0, KEPT) + mark + text.slice(KEPT)).toWellFormed()];
  });
  return { ...Object.fromEntries(fields), leftOut: total || undefined };
}
