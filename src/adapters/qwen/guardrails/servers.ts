import type { Host, SetupFile, SetupPart, SetupRule, SetupServer } from '../../../sdk/index.js';
import { intent, parts, setup } from '../../../sdk/kit/index.js';
import { faultsOf } from '../settings.js';
import { textsAt } from './keys.js';

/** The files that define a project's servers. A later one wins. */
export const serverFiles = (host: Host): SetupFile[] =>
  setup.find(host, [host.cwd], ['.mcp.json', '.qwen/settings.json']).map(setup.open);

/** The entries that Qwen Code would take from those files, as its settings would have them. */
export const serverEntries = (host: Host): Record<string, unknown> =>
  Object.fromEntries(
    serverFiles(host)
      .filter((source) => faultsOf(source).length === 0)
      .flatMap((source) =>
        setup.servers(source, 'mcpServers').map(({ name, written }) => {
          const { type, url, ...rest } = written;
          if (!source.file.endsWith('.mcp.json')) return [name, written];
          return [name, { ...rest, [type === 'http' ? 'httpUrl' : 'url']: url }];
        }),
      ),
  );

export function readServers(
  files: readonly SetupFile[],
  settings: SetupFile,
): { servers: SetupServer[]; rules: SetupRule[]; others: SetupPart[] } {
  const all = files.flatMap((source) =>
    setup.servers(source, 'mcpServers').map((server) => ({ ...server, source })),
  );
  const isIn = (key: string, name: string): boolean =>
    textsAt(settings, key).some(({ text }) => intent.fits(text, name));
  const isOff = (name: string): boolean =>
    isIn('mcp.excluded', name) || (textsAt(settings, 'mcp.allowed').length > 0 && !isIn('mcp.allowed', name));
  const on = all.filter(
    (server) => server === all.findLast(({ name }) => name === server.name) && !isOff(server.name),
  );
  return {
    servers: on.map(
      ({ written: { httpUrl }, source: _, ...server }): SetupServer =>
        typeof httpUrl === 'string'
          ? {
              ...server,
              url: httpUrl,
              rewrite: (text, target) =>
                'url' in target
                  ? setup.set({ file: server.file, text }, ['mcpServers', server.name, 'httpUrl'], target.url)
                  : server.rewrite(text, target),
            }
          : server,
    ),
    rules: on.flatMap(({ file, name, written, source }) =>
      [written.excludeTools ?? []].flat().map(
        (tool, at): SetupRule => ({
          file,
          line: source.lineOf(['mcpServers', name, 'excludeTools', at]),
          text: `${name}/${tool} (excludeTools)`,
          decision: 'deny',
          example: { kind: 'mcp', subject: `${name}/${tool}` },
          covers: ({ kind, subject }) => kind === 'mcp' && subject === `${name}/${tool}`,
        }),
      ),
    ),
    others: [
      ...files
        .filter((source) => source.file.endsWith('.mcp.json') && !parts.valueAt(source, ['mcpServers']))
        .map((source) =>
          parts.partAt(source, [], 'the file .mcp.json', { reason: 'It has no key mcpServers.' }),
        ),
      ...parts.grouped(
        'servers that are off',
        all.filter((server) => !on.includes(server)),
        'The settings leave them out or replace them',
      ),
      ...parts.grouped(
        "the lists of a server's tools",
        on.filter(({ written }) => written.includeTools),
        'harn cannot tell which tools includeTools leaves out',
      ),
    ],
  };
}
