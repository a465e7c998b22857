import { type Checkout, createCheckout } from './checkout.js';
import type { Repository } from './repository.js';

/**
 * Runs `work` while git is still writing the files, so that it can prepare meanwhile and await the checkout only
 * when it needs it. However `work` ends, the checkout is gone afterwards.
 */
export async function withCheckout<Result>(
  repository: Repository,
  commit: string,
  work: (checkout: Promise<Checkout>) => Promise<Result>,
): Promise<Result> {
  const needless = new AbortController();
  const signal = AbortSignal.any([needless.signal, ...(repository.signal ? [repository.signal] : [])]);
  let onWriting = (): void => {};
  const writing = new Promise<void>((resolve) => {
    onWriting = resolve;
  });
  const checkout = createCheckout({ ...repository, signal }, commit, { onWriting });
  const settled = checkout.catch(() => undefined);
  try {
    await Promise.race([writing, settled]);
    return await work(checkout);
  } finally {
    needless.abort();
    await (await settled)?.remove();
  }
}
