import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import type { Host, UserSettings } from '../../sdk/index.js';
import { json } from '../../sdk/kit/index.js';
import { readOwnConfig } from './config.js';
import { codexHome } from './permissions.js';

type Table = Record<string, unknown>;

const COPIED = [
  'AGENTS.md',
  'AGENTS.override.md',
  'agents',
  'hooks',
  'hooks.json',
  'prompts',
  'rules',
  'skills',
];

/** Settings that choose an endpoint or a login, or a place outside the home for Codex's own records. */
const LEFT_OUT =
  /^(model_providers?|oss_provider|\w+_base_url|forced_\w+|\w+_credentials_store|\w*bearer_token|otel|sqlite_home|log_dir)$/;
const VARIABLE_TABLES = ['env', 'set', 'http_headers'];
const SECRET_NAME = /key|token(?!s)|secret|passw|auth|credential|cookie/i;

/** The trust in a hook is stored under the path of its file, so `rename` moves each key to the new home. */
function cleaned(table: Table, rename: (key: string) => string, parent = ''): Table {
  const unwanted = VARIABLE_TABLES.includes(parent) ? SECRET_NAME : LEFT_OUT;
  return Object.fromEntries(
    Object.entries(table)
      .filter(([key]) => !unwanted.test(key))
      .map(([key, value]) => [rename(key), json.isObject(value) ? cleaned(value, rename, key) : value]),
  );
}

function merged(base: unknown, over: unknown): unknown {
  if (!json.isObject(base) || !json.isObject(over)) return over;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merged(base[key], value)])),
  };
}

/** `redirecting` is the config that points Codex at the scripted model. It wins over the operator's. */
export function userSettings(host: Host, home: string, redirecting: string): UserSettings {
  const folder = codexHome(host);
  const own = readOwnConfig(host);
  if (!own) throw new Error(`${join(folder, 'config.toml')} is not valid TOML.`);
  const rename = (key: string): string =>
    key.startsWith(`${folder}/`) ? join(home, '.codex') + key.slice(folder.length) : key;
  return {
    files: { '.codex/config.toml': stringify(merged(cleaned(own, rename), parse(redirecting))) },
    copies: Object.fromEntries(COPIED.map((name) => [`.codex/${name}`, join(folder, name)])),
  };
}
