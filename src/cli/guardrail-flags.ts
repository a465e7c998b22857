import { Flags } from '@oclif/core';
import type { Settings } from '../base/config/settings.js';
import type { RegisteredAdapter, Registry } from '../catalog/registry/registry.js';
import { repeatedFlag } from './flags.js';
import { warnOfProblems } from './plugins/load-registry.js';
import { chooseBuild, releaseFlag, requireOneAdapter } from './release-flag.js';
import { claimSignal } from './signals.js';

/** What `harn test`, `try`, `audit` and `fix` share. */
export const guardrailFlags = {
  adapter: repeatedFlag('Use only this adapter.', '<id>'),
  user: Flags.boolean({ description: 'Also load your own settings, never your credentials.' }),
  'require-installed': Flags.boolean({ description: 'Fail, and do not skip, when a CLI is not installed.' }),
  binary: Flags.string({
    description: "Use this executable and not the adapter's. Needs one --adapter.",
    helpValue: '<path>',
    exclusive: ['release'],
  }),
  release: releaseFlag,
  verbose: Flags.boolean({ description: 'Show everything, however long it gets.' }),
};

export interface GuardrailFlags {
  adapter?: string[];
  user?: boolean;
  'require-installed'?: boolean;
  binary?: string;
  release?: string;
}

export async function guardrailOptions(
  command: string,
  flags: GuardrailFlags,
  settings: Settings,
  registry: Registry,
) {
  warnOfProblems(registry);
  const only = flags.adapter && [...new Set(flags.adapter)].map((id) => registry.get(id).profile.id);
  requireOneAdapter(flags, only?.length, '--adapter', `harn ${command} --adapter <id>`);
  const adapters: RegisteredAdapter[] = await Promise.all(
    registry
      .list({ all: true })
      .map((adapter) => (only?.includes(adapter.profile.id) ? chooseBuild(adapter, flags) : adapter)),
  );
  const { root, accept } = settings;
  const place = { cwd: process.cwd(), env: process.env, signal: claimSignal() };
  return {
    ...place,
    root,
    accept,
    adapters,
    only,
    user: flags.user,
    requireInstalled: flags['require-installed'],
  };
}
