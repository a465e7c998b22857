/** Node's timers fire at once when given more than this. */
export const MAX_TIMEOUT_MS: number = 2 ** 31 - 1;
