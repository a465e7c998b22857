import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { fields, paths } from '../../../adapter-kit/index.js';
import type { FoundSetup, Host, SetupHook, SetupServer } from '../../../sdk/index.js';
import { readRule } from './rules.js';

const { listOf, maybe, objectOf, text } = fields;

const strings = listOf(z.string());
const handler = objectOf({ command: text, if: text, args: z.unknown().optional() });
const group = objectOf({ matcher: text, hooks: maybe(z.array(handler)) });
const settingsSchema = objectOf({
  permissions: objectOf({ allow: strings, ask: strings, deny: strings }),
  hooks: maybe(z.record(z.string(), maybe(z.array(group)))),
  disabledMcpjsonServers: strings,
});
const server = objectOf({
  command: text,
  args: strings,
  url: text,
  env: maybe(z.record(z.string(), z.string())),
});
const serversSchema = objectOf({ mcpServers: maybe(z.record(z.string(), server)) });

const SETTINGS = ['.claude/settings.json', '.claude/settings.local.json'];
const EXERCISED = ['Bash', 'Write', 'Read', 'Edit'];

export function readSetup(host: Host, top: string): FoundSetup {
  const folders = paths.upwards(host.cwd).filter((folder) => paths.isWithin(folder, [top]));
  const existing = (within: string[], names: string[]): { file: string; text: string }[] =>
    within
      .flatMap((folder) => names.map((name) => join(folder, name)))
      .flatMap((file) => {
        const content = host.readFile(file);
        return content === undefined ? [] : { file, text: content };
      });
  const settings = existing([host.cwd], SETTINGS).map(({ file, text }) => ({
    file,
    ...settingsSchema.parse(parse(text)),
  }));
  const serverFiles = existing(folders, ['.mcp.json']);
  const disabled = settings.flatMap(({ disabledMcpjsonServers = [] }) => disabledMcpjsonServers);
  return {
    files: [...settings, ...serverFiles, ...(top === host.cwd ? [] : existing([top], SETTINGS))].map(
      ({ file }) => file,
    ),
    rules: settings.flatMap(({ file, permissions }) =>
      (['deny', 'ask', 'allow'] as const).flatMap((decision) =>
        (permissions?.[decision] ?? []).map((text) => ({
          file,
          text,
          decision,
          ...readRule(text, decision, { cwd: host.cwd, base: dirname(dirname(file)), top }),
        })),
      ),
    ),
    hooks: settings.flatMap(({ file, hooks }) => hooksIn(file, hooks)),
    servers: serverFiles.flatMap(serversIn).filter(({ name }) => !disabled.includes(name)),
    // Claude Code takes comments out on purpose.
    instructions: existing(folders, ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md']).map(
      ({ file, text }) => ({ file, text: text.replace(/^---\r?\n.*?\n---|<!--.*?-->/gs, '\n') }),
    ),
  };
}

function serversIn({ file, text }: { file: string; text: string }): SetupServer[] {
  return Object.entries(serversSchema.parse(parse(text))?.mcpServers ?? {}).map(([name, entry]) => {
    const { command, args = [], env = {}, url } = entry ?? {};
    return {
      file,
      at: ['mcpServers', name],
      name,
      url,
      program: command ? { command, args, env } : undefined,
    };
  });
}

function hooksIn(file: string, events: NonNullable<z.infer<typeof settingsSchema>>['hooks']): SetupHook[] {
  return Object.entries(events ?? {}).flatMap(([event, groups = []]) =>
    groups.flatMap((each, groupAt) =>
      (each?.hooks ?? []).map((hook, hookAt): SetupHook => {
        const matcher = each?.matcher;
        const matches = (name: string): boolean => matchesName(matcher, name);
        const onTools = /^(pre|post)ToolUse$/i.test(event);
        const always = /^(UserPromptSubmit|Stop)$/i.test(event);
        const fires = onTools
          ? EXERCISED.some(matches)
          : always || (/^SessionStart$/i.test(event) && matches('startup'));
        return {
          file,
          at: ['hooks', event, groupAt, 'hooks', hookAt],
          event,
          matcher,
          command: hook?.args ? undefined : hook?.command,
          fires: fires && !hook?.if,
          matches: onTools ? matches : undefined,
        };
      }),
    ),
  );
}

/** Plain names must match exactly, and anything else is a regular expression. */
function matchesName(matcher: string | undefined, name: string): boolean {
  if (!matcher || matcher === '*') return true;
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/\s*[|,]\s*/).includes(name);
  try {
    return new RegExp(matcher).test(name);
  } catch {
    return false;
  }
}
