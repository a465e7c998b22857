import type { KeyPath, SetupFile, SetupPart, SetupServer } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';
import { type Found, faultPart, jsonFault, objectOr, type Place } from './parts.js';

const [SHARED, OWN] = ['.mcp.json', '.github/mcp.json'];

/** Of each folder, Copilot reads `.mcp.json` if there is one, and only otherwise its own file. */
export function readServers(place: Place, disabled: readonly string[]): Found {
  const { host, folders } = place;
  const sources = setup.find(host, folders, [[SHARED, OWN]]).map(setup.open);
  const hidden = setup
    .find(host, folders, [OWN])
    .filter(({ file }) => !sources.some((each) => each.file === file));
  const faults = sources.flatMap((source) => jsonFault(source) ?? wrongKey(source) ?? []);
  const all = sources.filter(({ file }) => !faults.some((fault) => fault.file === file)).flatMap(serversIn);
  const isOff = ({ name, written }: (typeof all)[number]): boolean =>
    disabled.includes(name) || written.disabled === true;
  return {
    files: [...sources, ...hidden].map(({ file }) => file),
    servers: all.filter((server) => !isOff(server)),
    others: [
      ...faults.map((fault) => faultPart(fault, place)),
      ...hidden.map(({ file }) =>
        parts.wholeFile(file, place, {
          reason: `Beside a ${SHARED}, Copilot starts none of its servers. Move them there.`,
        }),
      ),
      ...parts.grouped('servers that are off', all.filter(isOff), 'The setup switches them off'),
      ...setup
        .find(host, folders, ['.vscode/mcp.json'])
        .map(({ file }) =>
          parts.wholeFile(file, place, 'Its servers are for the editor. Copilot CLI starts none.'),
        ),
    ],
  };
}

function wrongKey(source: SetupFile): SetupPart | undefined {
  const { mcpServers, servers } = objectOr(source.value);
  if (mcpServers !== undefined || !json.isObject(servers)) return undefined;
  const mend = setup.renaming(source.file, ['servers'], 'mcpServers');
  const reason = 'Copilot drops the whole file in silence, since it has no "mcpServers".';
  return parts.partAt(source, ['servers'], 'the key servers', { reason, instead: 'mcpServers', mend });
}

/** The servers may also stand at the file's top. */
function serversIn(source: SetupFile): ReturnType<typeof setup.servers> {
  if ('mcpServers' in objectOr(source.value)) return setup.servers(source, 'mcpServers');
  const wrapped = {
    ...source,
    value: { all: source.value },
    lineOf: (path: KeyPath) => source.lineOf(path.slice(1)),
  };
  const rewriter =
    (name: string): SetupServer['rewrite'] =>
    (current, target) =>
      Object.entries(target).reduce(
        (text, [key, value]) => setup.set({ file: source.file, text }, [name, key], value),
        current,
      );
  return setup
    .servers(wrapped, 'all')
    .filter(({ program, url }) => program ?? url)
    .map((server) => ({ ...server, rewrite: rewriter(server.name) }));
}
