import * as z from 'zod';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { parseJsonc } from '../../base/text/jsonc.js';
import { secretsIn, secretsOf } from '../../base/text/secret-shapes.js';
import { shellQuote } from '../../base/text/shell-word.js';
import type { McpServer } from '../../sdk/index.js';
import { readOptionFile } from './files.js';
import type { McpServerConfig } from './types.js';

type Configs = Readonly<Record<string, McpServerConfig>>;

const text = z.string().regex(/^[^\0]*$/, 'must not hold a NUL');
const texts = z.record(z.string(), text);

const serverSchema = z
  .strictObject({
    type: z.enum(['stdio', 'http', 'streamable-http']).optional(),
    description: z.string().optional(),
    command: text.min(1).optional(),
    args: z.array(text).optional(),
    env: texts.optional(),
    url: text.optional(),
    headers: texts.optional(),
  })
  .check(({ value, issues }) => {
    const isLocal = value.type ? value.type === 'stdio' : value.url === undefined;
    const [needed, ...foreign] = isLocal
      ? (['command', 'url', 'headers'] as const)
      : (['url', 'command', 'args', 'env'] as const);
    const fault = (key: string, message: string): number =>
      issues.push({ code: 'custom', input: value, path: [key], message });
    for (const key of foreign) if (value[key] !== undefined) fault(key, `does not go with "${needed}"`);
    if (value[needed] === undefined) fault(needed, 'is missing');
  });

/** Vendors build tool names from a server's, and use two underscores to part them. */
export const mcpServersSchema: z.ZodType<Configs> = z.record(
  z.string().regex(/^(?!.*__)[\w-]{1,64}$/),
  serverSchema,
  {
    error: ({ code }) =>
      code === 'invalid_key' ? 'a name takes letters, digits, "-" and single "_"' : undefined,
  },
);

export async function readMcpConfig(path: string): Promise<Configs> {
  const { value, lineOf } = parseJsonc(await readOptionFile(path, 'MCP config'), path, 'usage');
  const parsed = z.object({ mcpServers: mcpServersSchema }).safeParse(value);
  if (parsed.success) return parsed.data.mcpServers;
  const { path: keys = [], message } = parsed.error.issues[0] ?? {};
  throw new HarnError('usage', `${path}:${lineOf(keys)}: ${keys.join('.') || 'the file'}: ${message}.`, {
    hint: 'The form is { "mcpServers": { "name": { "command", "args", "env" } or { "url", "headers" } } }.',
  });
}

/** One form for every adapter, with each `${NAME}` and `${NAME:-default}` filled in from the turn's environment. */
export function toMcpServers(configs: Configs, env: Environment): Record<string, McpServer> | undefined {
  const servers = Object.entries(configs).map(([name, config]): [string, McpServer] => {
    const fill = (value: string): string =>
      value.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_, variable: string, fallback?: string) => {
        const filled = fallback === undefined ? env[variable] : env[variable] || fallback;
        if (filled !== undefined) return filled;
        throw new HarnError('usage', `mcpServers.${name} needs the variable ${variable}, which is not set.`, {
          hint: `Set it, or give a default: \${${variable}:-value}`,
        });
      });
    const fillAll = (values: Readonly<Record<string, string>> = {}): Record<string, string> =>
      Object.fromEntries(Object.entries(values).map(([key, value]) => [key, fill(value)]));
    const { command, args = [], url = '' } = config;
    if (command)
      return [
        name,
        { type: 'stdio', command: fill(command), args: args.map(fill), env: fillAll(config.env) },
      ];
    if (/^https?:\/\//i.test(fill(url)) && URL.canParse(fill(url)))
      return [name, { type: 'http', url: fill(url), headers: fillAll(config.headers) }];
    throw new HarnError('usage', `mcpServers.${name}.url is not an http or https address.`);
  });
  return servers.length > 0 ? Object.fromEntries(servers) : undefined;
}

/** The values to hide in vendor output. A path or a short word is left alone: hiding it would garble that output. */
export function mcpSecrets(servers: Readonly<Record<string, McpServer>> = {}): string[] {
  return Object.values(servers)
    .flatMap((server) =>
      server.type === 'http'
        ? secretsOf({
            ...server.headers,
            ...Object.fromEntries(new URL(server.url).searchParams),
            '': server.url,
          })
        : [...secretsOf(server.env), ...secretsIn(server.args.map(shellQuote).join(' '))],
    )
    .filter(({ length }) => length >= 6);
}
