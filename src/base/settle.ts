/** A promise, with the function that fulfils it. */
export function deferred<Value = void>(): [Promise<Value>, (value: Value) => void] {
  let fulfil: (value: Value) => void = () => {};
  const promise = new Promise<Value>((resolve) => {
    fulfil = resolve;
  });
  return [promise, fulfil];
}

/** Like `Promise.all`, but each cleans up after itself, so none is abandoned when another fails. */
export async function settleAll<const All extends readonly unknown[]>(
  all: All,
): Promise<{ -readonly [At in keyof All]: Awaited<All[At]> }> {
  await Promise.allSettled(all);
  return Promise.all(all);
}
