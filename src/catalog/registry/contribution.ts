import satisfies from 'semver/functions/satisfies.js';
import * as z from 'zod';
import { messageOf } from '../../base/errors/harn-error.js';
import { oneLine } from '../../base/text/plain.js';
import type { Adapter, HookArgument } from '../../sdk/index.js';
import * as helpers from '../../sdk/kit/index.js';
import type { PluginIdentity, Registry } from './registry.js';

/** What every `harn:adapters` hook is given. The minor version rises when the SDK gains something. */
export const HOOK_ARGUMENT: HookArgument = Object.freeze({
  sdkVersion: '1.2.0',
  helpers: Object.freeze({ ...helpers }),
});

const contributionSchema = z.object({ sdkRange: z.string().min(1), adapters: z.array(z.unknown()).min(1) });

/** Registers what a hook returned. Whatever is wrong becomes a problem, and the other adapters stay. */
export function contribute(registry: Registry, plugin: PluginIdentity, returned: unknown): void {
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      reportProblem(registry, plugin, messageOf(error));
    }
  };
  attempt(() => {
    for (const adapter of adaptersIn(returned)) attempt(() => registry.register(adapter as Adapter, plugin));
  });
}

function adaptersIn(returned: unknown): unknown[] {
  const contribution = contributionSchema.safeParse(returned, { jitless: true }).data;
  if (!contribution)
    throw new Error('Its hook must return { sdkRange, adapters }, with at least one adapter.');
  const { sdkVersion } = HOOK_ARGUMENT;
  if (satisfies(sdkVersion, contribution.sdkRange)) return contribution.adapters;
  throw new Error(`It needs SDK ${contribution.sdkRange}, and this harn has ${sdkVersion}.`);
}

export function reportProblem(registry: Registry, plugin: PluginIdentity, message: string): void {
  registry.problems.push({ plugin: plugin.name, message: oneLine(message, 400) });
}
