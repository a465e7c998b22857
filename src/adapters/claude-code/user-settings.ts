import { join } from 'node:path';
import { json } from '../../adapter-kit/index.js';
import type { Host, UserSettings } from '../../sdk/index.js';

const COPIED = ['CLAUDE.md', 'agents', 'commands', 'hooks', 'output-styles', 'rules', 'skills'];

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

/** `state` is what the redirect itself keeps in `.claude.json`. Of the operator's, only the MCP servers are taken. */
export function userSettings(host: Host, state: object): UserSettings {
  const folder = host.env.CLAUDE_CONFIG_DIR || join(host.home, '.claude');
  const global = parsed(host.readFile(join(host.env.CLAUDE_CONFIG_DIR || host.home, '.claude.json')) ?? '');
  const settings = parsed(host.readFile(join(folder, 'settings.json'))?.trim() || '{}');
  return {
    files: {
      // A broken file cannot be searched for credentials, so one that is just as broken stands in for it.
      '.claude/settings.json': settings ? JSON.stringify(settings, undefined, 2) : '{',
      '.claude/.claude.json': JSON.stringify({ mcpServers: global?.mcpServers, ...state }),
    },
    copies: Object.fromEntries(COPIED.map((name) => [`.claude/${name}`, join(folder, name)])),
  };
}
