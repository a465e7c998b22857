import pLimit from 'p-limit';

/** Runs work when there is room for it or, with `alone`, when nothing else runs. */
export type Schedule = <Result>(work: () => Promise<Result>, alone?: boolean) => Promise<Result>;

export function createSchedule(width: number): Schedule {
  const limit = pLimit(width);
  return (work, alone) => {
    if (!alone) return limit(work);
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    for (let slot = 1; slot < width; slot++) void limit(() => released);
    // The last to be queued gets its turn only when the others hold every other place.
    return limit(work).finally(release);
  };
}

/** As `Promise.all`, but it waits for all even if one fails, since each has a process to end. */
export async function together<Works extends readonly unknown[] | []>(
  works: Works,
): Promise<{ -readonly [At in keyof Works]: Awaited<Works[At]> }> {
  await Promise.allSettled(works);
  return Promise.all(works);
}
