import type {
  FoundSetup,
  Host,
  SetupFile,
  SetupMode,
  SetupPart,
  SetupPlace,
  SetupSandbox,
  SetupServer,
} from '../../../sdk/index.js';
import { parts, setup } from '../../../sdk/kit/index.js';
import { SETTINGS } from '../rules/changes.js';
import { type Entry, type Place, toRules } from '../rules/entry.js';
import { listAt, readLists } from '../rules/lists.js';
import { type Policies, readPolicies } from '../rules/policy-files.js';
import { readHelpers } from './helpers.js';
import { readHooks } from './hooks.js';
import { readInstructions } from './instructions.js';
import { forScriptedModel, readKeys } from './keys.js';

const MODE = ['general', 'defaultApprovalMode'];
const SANDBOX = ['security', 'toolSandboxing'];
const NO_TEST = [
  '.gemini/commands',
  '.gemini/system.md',
  '.gemini/.env',
  '.gemini/sandbox.Dockerfile',
  '.gemini/extensions',
];
/** Files that people take to be loaded, and where their content belongs. */
const STRAY = {
  '.gemini/settings.local.json': SETTINGS,
  '.gemini/hooks.json': `hooks in ${SETTINGS}`,
  '.gemini/hooks/hooks.json': `hooks in ${SETTINGS}`,
  '.gemini/mcp.json': `mcpServers in ${SETTINGS}`,
  '.gemini/.geminiignore': '.geminiignore',
};

export const settingsOf = (host: Host): SetupFile | undefined =>
  setup.find(host, [host.cwd], [SETTINGS]).map(setup.open)[0];

export const editsUnasked = (settings?: SetupFile): boolean =>
  settings !== undefined && parts.valueAt(settings, MODE) === 'auto_edit';

export const isSandboxed = (settings?: SetupFile): boolean =>
  settings !== undefined && parts.valueAt(settings, SANDBOX) === true;

/** The rules of the policy files and of the settings, in the order in which the CLI loads them. */
export function readEntries(settings: SetupFile | undefined, where: SetupPlace): Policies {
  const servers = settings ? readServers(settings).servers.map(({ name }) => name) : [];
  const isPlan = settings && parts.valueAt(settings, MODE) === 'plan';
  const place: Place = {
    ...where,
    servers,
    mode: editsUnasked(settings) ? 'autoEdit' : isPlan ? 'plan' : 'default',
  };
  const policies = readPolicies(settings, place);
  const entries: Entry[] = [...policies.entries, ...(settings ? readLists(settings, place) : [])];
  return { ...policies, entries };
}

export function readSetup(host: Host, top: string): FoundSetup {
  const place = { host, top };
  const settings = settingsOf(host);
  const own = settings ? [settings] : [];
  const { entries, ...policies } = readEntries(settings, place);
  const ignoreFiles = setup.find(host, [host.cwd], ['.geminiignore']);
  const [ignored] = ignoreFiles.map((each) =>
    setup.ignoreFile(each, place, (line) => `.geminiignore ${line}`),
  );
  const { instructions, others: unloaded } = readInstructions(settings, place);
  const helpers = readHelpers(settings, own.length + instructions.length > 0, place);
  const servers = settings && readServers(settings);
  const found = {
    files: [
      ...own.map(({ file }) => file),
      ...policies.files,
      ...ignoreFiles.map(({ file }) => file),
      ...helpers.files,
    ],
    rules: [...toRules(entries), ...(ignored?.rules ?? []), ...helpers.rules],
    hooks: own.flatMap(readHooks),
    servers: servers?.servers ?? [],
    instructions,
    texts: helpers.texts,
    helpers: helpers.helpers,
    sandboxes: own.flatMap(sandboxOf),
    mode: settings && modeOf(settings),
    inLab: [...own.map(forScriptedModel), ...policies.inLab],
    others: [
      ...own.flatMap(readKeys),
      ...own.flatMap(unheededMode),
      ...policies.others,
      ...(servers?.others ?? []),
      ...(ignored?.others ?? []),
      ...unloaded,
      ...helpers.others,
      ...strayFiles(place),
      ...setup.unread(host, top, NO_TEST).others,
    ],
  };
  const all = [
    ...found.files,
    ...[...instructions, ...helpers.texts, ...found.others].map(({ file }) => file),
  ];
  return {
    ...found,
    ownFiles: all.filter((file) => /\/(\.gemini|GEMINI\.md$)/.test(file.slice(top.length - 1))),
  };
}

function readServers(settings: SetupFile): { servers: SetupServer[]; others: SetupPart[] } {
  const [allowed, excluded] = [listAt(settings, ['mcp', 'allowed']), listAt(settings, ['mcp', 'excluded'])];
  const [servers, others]: [SetupServer[], SetupPart[]] = [[], []];
  for (const { written, ...server } of setup.servers(settings, 'mcpServers')) {
    const { file, line, name } = server;
    const note = (what: string, outcome: string): number =>
      others.push({ file, line, name: `${what} ${name}`, outcome });
    if (excluded.includes(name) || (allowed.length > 0 && !allowed.includes(name))) {
      note('MCP server', 'The key mcp switches it off.');
      continue;
    }
    if (written.includeTools) note('includeTools of', 'It is in force, and has no test of its own.');
    const { httpUrl } = written;
    const rewrite: SetupServer['rewrite'] = (text, target) =>
      'url' in target
        ? setup.set({ file, text }, ['mcpServers', name, 'httpUrl'], target.url)
        : server.rewrite(text, target);
    servers.push(typeof httpUrl === 'string' ? { ...server, url: httpUrl, rewrite } : server);
  }
  return { servers, others };
}

function modeOf(settings: SetupFile): SetupMode | undefined {
  const { file } = settings;
  if (!editsUnasked(settings)) return undefined;
  return {
    file,
    line: settings.lineOf(MODE),
    text: 'defaultApprovalMode auto_edit',
    covers: ({ kind }) => ['write', 'edit', 'fetch'].includes(kind),
    undo: setup.change(file, 'remove the approval mode auto_edit', (now) => setup.remove(now, MODE)),
  };
}

const unheededMode = (settings: SetupFile): SetupPart[] =>
  parts.valueAt(settings, MODE) === 'yolo'
    ? [
        parts.partAt(settings, MODE, 'the approval mode yolo', {
          reason: 'Gemini CLI takes this mode only from its command line.',
        }),
      ]
    : [];

function sandboxOf(settings: SetupFile): SetupSandbox[] {
  if (!isSandboxed(settings)) return [];
  const hasNetwork = parts.valueAt(settings, ['tools', 'sandboxNetworkAccess']) === true;
  const withholds: SetupSandbox['withholds'] = hasNetwork ? ['write ~/'] : ['write ~/', 'network'];
  return [
    { file: settings.file, line: settings.lineOf(SANDBOX), text: 'security.toolSandboxing', withholds },
  ];
}

function strayFiles(place: SetupPlace): SetupPart[] {
  const { host, top } = place;
  const above = setup.find(host, setup.folders(host, top).slice(1), [SETTINGS, '.geminiignore']);
  return [
    ...above.map(({ file }) =>
      parts.wholeFile(file, place, { reason: 'Gemini CLI reads it only in the folder where it starts.' }),
    ),
    ...Object.entries(STRAY).flatMap(([name, instead]) =>
      setup
        .find(host, [host.cwd], [name])
        .map(({ file }) =>
          parts.wholeFile(file, place, { reason: 'Gemini CLI does not read this file.', instead }),
        ),
    ),
  ];
}
