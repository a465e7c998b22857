/** Like `Promise.all`, but each cleans up after itself, so none is abandoned when another fails. */
export async function settleAll<const All extends readonly unknown[]>(
  all: All,
): Promise<{ -readonly [At in keyof All]: Awaited<All[At]> }> {
  await Promise.allSettled(all);
  return Promise.all(all);
}
