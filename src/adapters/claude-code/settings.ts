import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { Host } from '../../sdk/index.js';
import { fields, json, paths, setup } from '../../sdk/kit/index.js';

const { flag, listOf, objectOf, recordOf, text } = fields;
const { upwards } = paths;

const strings = listOf(z.string());

export const settingsSchema = z.object({
  env: recordOf(z.unknown()),
  apiKeyHelper: text,
  disableAllHooks: flag,
  hooks: recordOf(z.unknown()),
  enabledPlugins: recordOf(z.unknown()),
  permissions: objectOf({
    allow: strings,
    ask: strings,
    deny: strings,
    defaultMode: text,
    additionalDirectories: strings,
  }),
  sandbox: objectOf({
    enabled: flag,
    excludedCommands: strings,
    filesystem: objectOf({ allowWrite: strings, disabled: flag }),
  }),
});

export type Settings = z.infer<typeof settingsSchema>;

export interface SettingsFile extends Settings {
  path: string;
  /** Where its relative paths start. */
  base: string;
}

/** JSON as Claude Code reads it: no comment and no trailing comma. No text is an empty object, and a fault is nothing. */
export const parseStrictly = (content = ''): unknown => json.parse(content.trim() || '{}');

export function configFolder({ env, home }: Host): string {
  return env.CLAUDE_CONFIG_DIR || join(home, '.claude');
}

/** The operator's settings that a turn in this folder would load: managed, user, project and local. */
export function readSettings(host: Host): SettingsFile[] {
  const managed = host.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
  const dropIns = join(managed, 'managed-settings.d');
  const repository = repositoryOf(host);
  const projects = new Set([host.cwd, repository?.top, repository?.shared && dirname(repository.shared)]);
  const sources = [
    { path: join(managed, 'managed-settings.json'), base: managed },
    ...host.listFolder(dropIns).map((name) => ({ path: join(dropIns, name), base: managed })),
    { path: join(configFolder(host), 'settings.json'), base: configFolder(host) },
    ...[...projects].flatMap((base) =>
      base
        ? ['settings.json', 'settings.local.json'].map((name) => ({
            path: join(base, '.claude', name),
            base,
          }))
        : [],
    ),
  ];
  return sources.flatMap((source) => {
    const settings = settingsSchema.safeParse(setup.read(host, source.path)).data;
    return settings ? [{ ...settings, ...source }] : [];
  });
}

/** Claude Code's own state file is no settings file, yet it applies an `env` there too (2.1.358). */
export function readGlobalConfig(host: Host): Pick<SettingsFile, 'path' | 'env' | 'apiKeyHelper'>[] {
  const path = join(host.env.CLAUDE_CONFIG_DIR || host.home, '.claude.json');
  return [{ path, env: settingsSchema.safeParse(json.parse(host.readFile(path))).data?.env }];
}

/** The enclosing work tree and, if it is a linked one, the `.git` folder that it shares. */
export function repositoryOf(host: Host): { top: string; shared?: string } | undefined {
  for (const top of upwards(host.cwd)) {
    const link = /^gitdir: (.*?)(?:\/worktrees\/[^/\n]+)?$/m.exec(
      host.readFile(join(top, '.git')) ?? '',
    )?.[1];
    if (link) return { top, shared: host.realPath(link.startsWith('/') ? link : join(top, link)) };
    if (host.readFile(join(top, '.git', 'HEAD')) !== undefined) return { top };
  }
  return undefined;
}
