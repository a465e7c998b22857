import { join, sep } from 'node:path';
import { stringify } from 'smol-toml';
import type { Host, Invocation, Refusal, TurnRequest } from '../../../sdk/index.js';
import { readOwnConfig } from '../config.js';
import { codexHome } from '../permissions.js';

/** The settings that say where requests go, how they are signed, and where sessions are kept. */
export const ACCOUNT_SETTINGS: readonly string[] = [
  'model_provider',
  'model_providers',
  'openai_base_url',
  'chatgpt_base_url',
  'cli_auth_credentials_store',
  'forced_login_method',
  'forced_chatgpt_workspace_id',
];

/** Leaving these out would send data that the operator has opted out of, or lose the index of sessions. */
const ALSO_KEPT = ['analytics', 'feedback', 'check_for_update_on_startup', 'sqlite_home'];

/** Codex writes through a link, so a refreshed token reaches the operator's own file. */
const SHARED = ['auth.json', 'auth.lock', '.env', 'sessions/', 'archived_sessions/', 'thread-writer-locks/'];

/** What Codex loads from outside its home, even in a folder that is not trusted. */
const SWITCHED_OFF = {
  project_doc_max_bytes: 0,
  skills: { include_instructions: false },
  features: { plugins: false, apps: false },
};

/** It outlasts the turn, because Codex finds a session by the path that it was first written to. */
const homeOf = (host: Host): string => join(codexHome(host), 'harn-hermetic');

function keptSettings(host: Host): Record<string, unknown> | undefined {
  const all = readOwnConfig(host);
  const kept = [...ACCOUNT_SETTINGS, ...ALSO_KEPT];
  return all && Object.fromEntries(Object.entries(all).filter(([key]) => kept.includes(key)));
}

/** Codex has no switch, so it gets another home, which shares only the login, the provider and the sessions. */
export function hermeticHome(host: Host): Pick<Invocation, 'env' | 'folder'> | Refusal {
  const home = codexHome(host);
  const kept = keptSettings(host);
  if (!kept) {
    return {
      refusal: `${join(home, 'config.toml')} is not valid TOML, so Codex's provider and login are unknown.`,
      hint: 'Mend the file. Running codex shows the place.',
    };
  }
  const store = kept.cli_auth_credentials_store;
  const inKeyring = store === 'keyring' || (store === 'auto' && !host.readFile(join(home, 'auth.json')));
  if (inKeyring && !host.env.CODEX_API_KEY) {
    return {
      refusal:
        'Codex ties a login in the keyring to its home folder, and a hermetic turn needs another home.',
      hint: 'Set cli_auth_credentials_store = "file" in its config.toml, and log in again.',
    };
  }
  return {
    env: { CODEX_HOME: homeOf(host), CODEX_SQLITE_HOME: host.env.CODEX_SQLITE_HOME || home },
    folder: {
      path: homeOf(host),
      files: { 'config.toml': stringify({ ...kept, ...SWITCHED_OFF }) },
      links: Object.fromEntries(SHARED.map((name) => [name.replace('/', ''), join(home, name)])),
    },
  };
}

/** The machine as Codex will see it, so that a hermetic turn is not judged by files that it does not load. */
export function visibleHost({ hermetic }: TurnRequest, host: Host): Host {
  if (!hermetic) return host;
  const home = codexHome(host);
  const isHidden = (path: string): boolean =>
    path.startsWith(home + sep) || path.split(sep).includes('.codex');
  return {
    ...host,
    readFile(path) {
      if (path === join(home, 'config.toml')) return stringify(keptSettings(host) ?? {});
      return isHidden(path) ? undefined : host.readFile(path);
    },
    listFolder: (path) => (isHidden(path) ? [] : host.listFolder(path)),
  };
}
