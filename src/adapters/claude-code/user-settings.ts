import { join } from 'node:path';
import type { Host, UserSettings } from '../../sdk/index.js';
import { json } from '../../sdk/kit/index.js';
import { configFolder } from './settings.js';
import { statePath } from './trust.js';

const COPIED = ['CLAUDE.md', 'agents', 'commands', 'hooks', 'output-styles', 'rules', 'skills'];

/** Before a fetch, Claude Code would ask its vendor whether the domain is safe. */
export const NO_PREFLIGHT = { skipWebFetchPreflight: true };

/** Settings that fetch a credential, or demand one kind of login. */
const LOGIN_SETTING =
  /^(apiKeyHelper|(aws|gcp)(Auth|Credential)\w+|otelHeadersHelper|forceLogin\w+|headersHelper|oauth)$/;
const SECRET_NAME =
  /key|token(?!s)|secret|passw|auth|credential|cookie|headers|proxy|base_url|^CLAUDE_CODE_USE_/i;

/** A reviver for `JSON.parse`. */
function withoutCredentials(name: string, value: unknown): unknown {
  if (LOGIN_SETTING.test(name)) return undefined;
  if ((name !== 'env' && name !== 'headers') || !json.isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([key]) => !SECRET_NAME.test(key)));
}

function parsed(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text, withoutCredentials);
    return json.isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** What the operator decided about a project. The rest of its entry is history. */
function decisionsIn(project: unknown): object {
  const decided = /^(hasTrustDialogAccepted|mcpServers|(en|dis)abledMcp(json)?Servers)$/;
  return Object.fromEntries(Object.entries(Object(project)).filter(([key]) => decided.test(key)));
}

/** `trusted` are the redirect's own entries for projects. Of the operator's state, only servers and trust are taken. */
export function userSettings(host: Host, trusted: object): UserSettings {
  const folder = configFolder(host);
  const global = parsed(host.readFile(statePath(host)) ?? '');
  const settings = parsed(host.readFile(join(folder, 'settings.json'))?.trim() || '{}');
  const own = json.mapValues(global?.projects, decisionsIn);
  return {
    files: {
      // A broken file cannot be searched for credentials, so one that is just as broken stands in for it.
      '.claude/settings.json': settings
        ? JSON.stringify({ ...settings, ...NO_PREFLIGHT }, undefined, 2)
        : '{',
      '.claude/.claude.json': JSON.stringify({
        mcpServers: global?.mcpServers,
        projects: {
          ...own,
          ...json.mapValues(trusted, (entry, path) => ({ ...Object(own[path]), ...Object(entry) })),
        },
      }),
    },
    copies: Object.fromEntries(COPIED.map((name) => [`.claude/${name}`, join(folder, name)])),
  };
}
