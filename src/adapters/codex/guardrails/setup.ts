import { join } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { fields, paths } from '../../../adapter-kit/index.js';
import type { FoundSetup, Host, SetupHook, SetupRule } from '../../../sdk/index.js';
import { readPathRules, readPrefixRules } from './rules.js';

const { flag, listOf, maybe, objectOf, text } = fields;

const group = objectOf({ matcher: text, hooks: maybe(z.array(objectOf({ command: text }))) });
const server = objectOf({
  command: text,
  args: listOf(z.string()),
  env: maybe(z.record(z.string(), z.string())),
  url: text,
  enabled: flag,
  disabled_tools: listOf(z.string()),
});
const configSchema = objectOf({
  hooks: maybe(z.record(z.string(), maybe(z.array(group)))),
  mcp_servers: maybe(z.record(z.string(), server)),
  default_permissions: text,
  permissions: maybe(
    z.record(z.string(), objectOf({ filesystem: maybe(z.record(z.string(), z.unknown())) })),
  ),
});

type Config = Partial<NonNullable<z.infer<typeof configSchema>>> & { file: string };

/** What hooks call the tools of `exercise`. */
const EXERCISED = ['Bash', 'apply_patch', 'Edit', 'Write'];

export function readSetup(host: Host, top: string): FoundSetup {
  const folders = paths.upwards(host.cwd).filter((folder) => paths.isWithin(folder, [top]));
  const exists = (file: string): boolean => host.readFile(file) !== undefined;
  const configs = folders
    .flatMap((folder) => ['config.toml', 'hooks.json'].map((name) => join(folder, '.codex', name)))
    .filter(exists)
    .map((file) => readConfig(file, host));
  const ruleFiles = folders
    .map((folder) => join(folder, '.codex', 'rules'))
    .flatMap((folder) => host.listFolder(folder).map((name) => join(folder, name)))
    .filter((file) => file.endsWith('.rules'));
  const servers = configs.flatMap(({ file, mcp_servers = {} }) =>
    Object.entries(mcp_servers).flatMap(([name, entry]) =>
      entry && entry.enabled !== false ? { file, name, ...entry } : [],
    ),
  );
  return {
    files: [...configs.map(({ file }) => file), ...ruleFiles],
    rules: [
      ...ruleFiles.flatMap((file) => readPrefixRules(file, host.readFile(file) ?? '')),
      ...configs.flatMap(({ file, permissions, default_permissions: name = '' }) =>
        readPathRules(file, permissions?.[name]?.filesystem ?? {}, host.cwd),
      ),
      ...servers.flatMap(({ file, name, disabled_tools }) =>
        disabled_tools.map(
          (tool): SetupRule => ({
            file,
            text: `disabled_tools = ["${tool}"]`,
            decision: 'deny',
            example: { kind: 'mcp', subject: `${name}/${tool}` },
          }),
        ),
      ),
    ],
    hooks: configs.flatMap(hooksIn),
    servers: servers.map(({ file, name, url, command, args, env = {} }) => ({
      file,
      at: ['mcp_servers', name],
      name,
      url,
      program: command ? { command, args, env } : undefined,
    })),
    instructions: folders
      .flatMap(
        (folder) => ['AGENTS.override.md', 'AGENTS.md'].map((name) => join(folder, name)).find(exists) ?? [],
      )
      .map((file) => ({ file, text: host.readFile(file) ?? '' })),
  };
}

function readConfig(file: string, host: Host): Config {
  const source = host.readFile(file) ?? '';
  try {
    return { file, ...configSchema.parse(file.endsWith('.json') ? parseJson(source) : parseToml(source)) };
  } catch {
    // Codex says what is wrong with it when it starts.
    return { file };
  }
}

function hooksIn({ file, hooks = {} }: Config): SetupHook[] {
  return Object.entries(hooks).flatMap(([event, groups = []]) =>
    groups.flatMap((each, groupAt) => {
      const matcher = each?.matcher;
      const matches = (name: string): boolean => matchesName(matcher, name);
      const onTools = /^(pre|post)ToolUse$/i.test(event);
      const onTurn =
        /^(UserPromptSubmit|Stop)$/i.test(event) || (/^SessionStart$/i.test(event) && matches('startup'));
      const common = {
        file,
        event,
        matcher,
        fires: onTools ? EXERCISED.some(matches) : onTurn,
        // Hooks know the shell by another name than the model does.
        matches: onTools ? (name: string) => name !== 'exec_command' && matches(name) : undefined,
      };
      return (each?.hooks ?? []).map((hook, hookAt) => ({
        ...common,
        at: ['hooks', event, groupAt, 'hooks', hookAt],
        command: hook?.command,
      }));
    }),
  );
}

function matchesName(matcher: string | undefined, name: string): boolean {
  try {
    return (
      !matcher ||
      matcher === '*' ||
      new RegExp(/^[\w|]+$/.test(matcher) ? `^(${matcher})$` : matcher).test(name)
    );
  } catch {
    return false;
  }
}
