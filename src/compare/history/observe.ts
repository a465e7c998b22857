import * as z from 'zod';
import { storableNote } from '../../catalog/records/observation.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { onRelease } from '../../catalog/releases/choose.js';
import type { InstallOptions } from '../../catalog/releases/install.js';
import { type SampleOptions, sampleBuild, sampleSchema, shortfallsOf } from '../checks/dimensions.js';

/** What one release showed, before it is compared with any other. */
export const observedSchema = z.object({ problem: z.string().optional(), cells: sampleSchema.shape.seen });

export type Observed = z.infer<typeof observedSchema>;

/** Installs and rehearses a release. What falls short is tried again, and counts only if it does so twice. */
export async function observeRelease(
  adapter: RegisteredAdapter,
  version: string,
  options: SampleOptions & InstallOptions,
): Promise<Observed> {
  const observed = await onRelease(adapter, version, options, async (release): Promise<Observed> => {
    const first = await sampleBuild(release.adapter, options);
    const { problem, seen } = first;
    if (problem) return { problem: `harn could not drive it. ${storableNote(problem)}`, cells: {} };
    const dimensions = shortfallsOf(adapter, first).filter((name) => seen[name]?.observed);
    const again =
      dimensions.length > 0 ? await sampleBuild(release.adapter, { ...options, dimensions }) : first;
    for (const name of dimensions.filter((each) => again.seen[each]?.observed !== seen[each]?.observed))
      seen[name] = { note: `It fell short once, and not when tried again. ${seen[name]?.note ?? ''}`.trim() };
    return { cells: seen };
  });
  return typeof observed === 'string' ? { problem: storableNote(observed), cells: {} } : observed;
}
