import type { FoundSetup, Host, SetupFile, SetupText } from '../../../sdk/index.js';
import { json, setup } from '../../../sdk/kit/index.js';
import { readRules } from '../rules/lists.js';
import type { Place } from '../rules/reading.js';
import { readHooks } from './hooks.js';
import { readInstructions } from './instructions.js';
import { readKeys } from './keys.js';
import { modeOf } from './modes.js';
import { commaIn, type Found, listOr, valueAt } from './parts.js';
import { readPlugins } from './plugins.js';
import { readSandbox } from './sandbox.js';
import { findSkills, readSkills } from './skills.js';
import { readStrayFiles } from './stray-files.js';
import { findSubagents, readSubagents } from './subagents.js';

export const SHARED = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';

const atTop = (host: Host, top: string, name: string): SetupText[] =>
  top === host.cwd ? [] : setup.find(host, [top], [name]);

/** Later ones win. From a sub-folder, Claude Code loads the top's local file and not its shared one (2.1.358). */
export const settingsOf = (host: Host, top: string): SetupFile[] =>
  [...setup.find(host, [host.cwd], [SHARED, LOCAL]), ...atTop(host, top, LOCAL)].map(setup.open);

export function readSetup(host: Host, top: string): FoundSetup {
  const settings = settingsOf(host, top);
  const serverFiles = setup.find(host, setup.folders(host, top), ['.mcp.json']).map(setup.open);
  const disabled = settings.flatMap((file) => listOr(valueAt(file, ['disabledMcpjsonServers'])));
  const servers = serverFiles
    .flatMap((file) => setup.servers(file, 'mcpServers'))
    .filter(({ name }) => !disabled.includes(name));
  const [agents, skills] = [findSubagents({ host, top }), findSkills({ host, top })];
  const place: Place = {
    host,
    top,
    names: {
      mcp: servers.map(({ name }) => name),
      agent: agents.flatMap(({ name }) => name || []),
      skill: skills.flatMap(({ name, isCallable }) => (isCallable ? name : [])),
    },
  };
  const mode = lastValue(settings, ['permissions', 'defaultMode']);
  const plugins = readPlugins(settings, place);
  const found: Found[] = [
    { files: [...settings, ...serverFiles, ...atTop(host, top, SHARED)].map(({ file }) => file) },
    { rules: readRules(settings, place, String(mode?.value)) },
    ...settings.map((file) => readHooks(file, place)),
    {
      others: [
        ...[...settings, ...serverFiles].flatMap(commaIn),
        ...settings.flatMap(readKeys),
        ...readStrayFiles(settings, place),
      ],
    },
    readSandbox(settings, place),
    readInstructions(settings, place),
    readSubagents(agents, place),
    readSkills(skills, place),
    plugins,
  ];
  const others = found.flatMap(({ others = [] }) => others);
  const areHooksOff = lastValue(settings, ['disableAllHooks'])?.value === true;
  return {
    files: [...new Set(found.flatMap(({ files = [] }) => files))],
    rules: found.flatMap(({ rules = [] }) => rules),
    hooks: found
      .flatMap(({ hooks = [] }) => hooks)
      .map((hook) =>
        areHooksOff ? { ...hook, defect: { reason: 'disableAllHooks switches it off.' } } : hook,
      ),
    servers,
    instructions: found.flatMap(({ instructions = [] }) => instructions),
    texts: found.flatMap(({ texts = [] }) => texts),
    helpers: found.flatMap(({ helpers = [] }) => helpers),
    sandboxes: found.flatMap(({ sandboxes = [] }) => sandboxes),
    mode:
      mode && modeOf('defaultMode', mode, (source) => setup.remove(source, ['permissions', 'defaultMode'])),
    agentModes: agents.flatMap(({ name, file, fields, lineOf }) => {
      const written = { file, line: lineOf(['permissionMode']), value: fields.permissionMode };
      const own = modeOf('permissionMode', written, ({ text }) =>
        text.replace(/^permissionMode:.*\r?\n/m, ''),
      );
      return name && own ? { ...own, agent: name } : [];
    }),
    others: json.firstOfEach(others, ({ file, name }) => `${file} ${name}`),
    needsFirstSession: plugins.hooks?.some(({ untried }) => !untried),
  };
}

function lastValue(
  settings: readonly SetupFile[],
  path: string[],
): { file: string; line: number; value: unknown } | undefined {
  const source = settings.findLast((file) => valueAt(file, path) !== undefined);
  return source && { file: source.file, line: source.lineOf(path), value: valueAt(source, path) };
}
