import type { Config } from '@oclif/core';
import type { Settings } from '../base/config/settings.js';
import { learnSecrets } from '../base/text/secret-sources.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import type { ProjectOptions } from '../compare/checks/check.js';
import type { DiffOptions } from '../compare/diff/diff.js';
import { loadRegistry } from './plugins/load-registry.js';
import { watchDiff } from './render/adapter/diff-progress.js';
import { claimSignal } from './signals.js';

/** What the commands that compare builds hand on: the operator's folder and environment, and progress on stderr. */
export async function compareContext(
  config: Config,
  settings: Settings,
  id: string,
): Promise<{ adapter: RegisteredAdapter; project: ProjectOptions; diff: DiffOptions & { stop(): void } }> {
  await learnSecrets(['.'], process.env);
  const registry = await loadRegistry(config, settings);
  const here = { env: process.env, signal: claimSignal() };
  return {
    adapter: registry.get(id),
    project: { ...here, cwd: process.cwd(), root: settings.root, adapters: registry.list({ all: true }) },
    diff: { ...here, ...watchDiff(), harnVersion: config.version },
  };
}
