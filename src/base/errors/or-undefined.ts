/** What `read` gives, or `undefined` if it throws. For where the reason would change nothing. */
export function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
