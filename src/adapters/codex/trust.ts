import { join } from 'node:path';
import type { Host, OperatorTrust } from '../../sdk/index.js';
import { setup } from '../../sdk/kit/index.js';
import { readConfigs, readOwnConfig, trustedHooks } from './config.js';

export function trust(host: Host, top: string): OperatorTrust {
  const projects = Object(readOwnConfig(host)?.projects);
  const known = trustedHooks(host);
  const hashes = readConfigs(host).flatMap(({ hooks }) => Object.entries(hooks?.state ?? {}));
  const parts = setup.folders(host, top).flatMap((folder) =>
    host
      .listFolder(join(folder, '.codex'))
      .filter((name) => /^(config\.toml|hooks\.json|rules|agents)$/.test(name))
      .map((name) => join(folder, '.codex', name)),
  );
  return {
    folders: Object.keys(projects).filter((folder) => projects[folder]?.trust_level === 'trusted'),
    isExact: true,
    hooks: Object.fromEntries(
      hashes.flatMap(([key, state]) => (known.includes(key) ? [[key, state?.trusted_hash ?? '']] : [])),
    ),
    needed: parts.map((file) => {
      const isHookUntrusted =
        Boolean(Object(setup.read(host, file)).hooks) && !known.some((key) => key.startsWith(`${file}:`));
      return { file, isHookUntrusted };
    }),
    without: 'is read-only unless the command names a sandbox',
  };
}
