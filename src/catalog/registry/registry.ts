import { givesWay } from '../../adapters/built-in.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import type { Adapter } from '../../sdk/index.js';
import { validateAdapter } from './validate.js';

/** Where an adapter came from. A change of version outdates its records. */
export interface PluginIdentity {
  /** The package's name. */
  name: string;
  /** The package's version. */
  version: string;
}

export interface PluginProblem {
  /** The package's name. */
  plugin: string;
  /** What it did wrong, or why one of its adapters was left out. */
  message: string;
}

export interface RegisteredAdapter extends Adapter {
  /** Its origin. */
  plugin: PluginIdentity;
  /** Whether it is used when no ids are named. */
  enabled: boolean;
  /** The config says that it is not enabled, so a project's setup for it does not bring it into a test or an audit. */
  isSwitchedOff?: boolean;
  /** Run this executable, and not the profile's. */
  binary?: string;
  /** The pin: the exact version that must run. `binary` or the one on PATH is used only if it is that version. */
  release?: string;
}

export interface RegistryOptions {
  /** By adapter id, as in the config file. */
  adapters?: Record<string, { enabled?: boolean; binary?: string; release?: string }>;
}

/** The one list of adapters, from which every choice derives. */
export interface Registry {
  /**
   * Adds an adapter. Throws a `HarnError` (`invalid_adapter`) if it is malformed or its id is taken. A built-in adapter
   * whose id is not reserved gives way to another, whichever comes first.
   */
  register(adapter: Adapter, plugin?: PluginIdentity): void;
  /** Any registered adapter, enabled or not. Throws a `HarnError` (`unknown_adapter`). */
  get(id: string): RegisteredAdapter;
  /** The enabled adapters, or all, sorted by id. */
  list(options?: { all?: boolean }): RegisteredAdapter[];
  /** Plugins that failed to load, or misbehaved. */
  readonly problems: PluginProblem[];
}

export function createRegistry(initial: readonly Adapter[] = [], options: RegistryOptions = {}): Registry {
  const byId = new Map<string, RegisteredAdapter>();
  const problems: PluginProblem[] = [];
  const registry: Registry = {
    problems,
    register(candidate, plugin = { name: 'embedded', version: '0.0.0' }) {
      const checked = validateAdapter(candidate);
      if ('problem' in checked) {
        const named = typeof candidate?.profile?.id === 'string' ? ` "${candidate.profile.id}"` : '';
        throw new HarnError('invalid_adapter', `Invalid adapter${named}: ${checked.problem}`);
      }
      const { adapter } = checked;
      const { id } = adapter.profile;
      const holder = byId.get(id);
      if (holder && givesWay(adapter)) return;
      if (holder && !givesWay(holder))
        throw new HarnError('invalid_adapter', `The id "${id}" is already used by ${holder.plugin.name}.`);
      const { enabled = !adapter.optional, binary, release } = options.adapters?.[id] ?? {};
      const isSwitchedOff = options.adapters?.[id]?.enabled === false;
      byId.set(id, {
        ...adapter,
        plugin,
        enabled,
        ...(isSwitchedOff && { isSwitchedOff }),
        binary,
        ...(release && { release }),
      });
    },
    get(id) {
      const adapter = byId.get(id);
      if (adapter) return adapter;
      const failed = problems.map(({ plugin, message }) => ` The plugin ${plugin} has a problem: ${message}`);
      throw new HarnError('unknown_adapter', `Unknown adapter "${id}".`, {
        hint: suggest(id, [...byId.keys()].sort()) + failed.join(''),
      });
    },
    list: ({ all = false } = {}) =>
      [...byId.values()]
        .filter(({ enabled }) => all || enabled)
        .sort((a, b) => (a.profile.id < b.profile.id ? -1 : 1)),
  };
  for (const adapter of initial) registry.register(adapter);
  return registry;
}

/** The adapters that a command names, once each, or else the enabled ones. */
export function selectAdapters(registry: Registry, ids: readonly string[] = []): RegisteredAdapter[] {
  return ids.length > 0 ? [...new Set(ids)].map((id) => registry.get(id)) : registry.list();
}
