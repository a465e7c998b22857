import type { FoundSetup, KeyPath, SetupFile, SetupPart, SetupServer } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';
import { valueIn } from './edits.js';
import { listOr, objectOr, type Place } from './layers.js';

function serverAt(source: SetupFile, path: KeyPath): SetupServer {
  const { file } = source;
  const fields = objectOr(parts.valueAt(source, path));
  const [command, ...args] = listOr(fields.command).map(String);
  const env = Object.fromEntries(
    Object.entries(objectOr(fields.environment)).map(([name, value]) => [name, String(value)]),
  );
  return {
    file,
    line: source.lineOf(path),
    name: String(path.at(-1)),
    program: command ? { command, args, env } : undefined,
    url: typeof fields.url === 'string' ? fields.url : undefined,
    rewrite(text, target) {
      if (!json.isObject(valueIn({ file, text }, path))) return text;
      return 'url' in target
        ? setup.set({ file, text }, [...path, 'url'], target.url)
        : setup.set({ file, text }, [...path, 'command'], [target.command, ...target.args]);
    },
  };
}

export function readServers({
  brand,
  configs,
  host,
}: Place): Pick<FoundSetup, 'files' | 'servers'> & { others: SetupPart[] } {
  const lists = setup.find(host, [host.cwd], brand.olderFiles?.servers ?? []).map(setup.open);
  const all = [
    ...lists.flatMap((source) => setup.servers(source, 'mcpServers')),
    ...configs.flatMap(({ source, fields }) => {
      const nested = objectOr(objectOr(fields.mcp).servers);
      const path = Object.keys(nested).length > 0 && !nested.type ? ['mcp', 'servers'] : ['mcp'];
      return Object.entries(objectOr(parts.valueAt(source, path))).map(([name, entry]) => ({
        ...serverAt(source, [...path, name]),
        written: objectOr(entry),
      }));
    }),
  ];
  const isOff = ({ name }: SetupServer): boolean => {
    const { enabled, disabled } = Object.assign(
      {},
      ...all.filter((each) => each.name === name).map(({ written }) => written),
    );
    return enabled === false || (enabled === undefined && disabled === true);
  };
  const isTried = (server: SetupServer): boolean => !isOff(server) && Boolean(server.program ?? server.url);
  return {
    files: lists.map(({ file }) => file),
    servers: all.filter(isTried),
    others: parts.grouped(
      'MCP servers',
      all.filter(({ name }) => !all.some((each) => each.name === name && isTried(each))),
      'They are switched off, or have no list of words to start them and no address',
    ),
  };
}
