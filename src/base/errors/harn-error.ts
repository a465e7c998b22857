/** The one error class: the job could not be done. Expected outcomes, a failed turn among them, are values. */
export class HarnError extends Error {
  override readonly name: string = 'HarnError';
  /** A stable code such as `usage`, `config`, `unknown_adapter`, `unsupported`, `limit` or `io`. The set is open. */
  readonly code: string;
  /** What to do next. */
  readonly hint: string | undefined;

  constructor(code: string, message: string, options: { hint?: string; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.hint = options.hint;
  }
}

/** Plugins and scripts can throw anything. */
export function messageOf(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message;
  try {
    return typeof thrown === 'object' ? JSON.stringify(thrown) : String(thrown);
  } catch {
    return 'a value that cannot be printed';
  }
}
