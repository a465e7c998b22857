// The keys of a settings file, as Qwen Code 0.24.4 knows them. It passes over any other without a word.
import type { Defect, SetupFile, SetupPart } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Those from which tests are derived, each with its name in a file that has no `$version`. */
const READ: Record<string, string | undefined> = {
  'permissions.allow': undefined,
  'permissions.ask': undefined,
  'permissions.deny': undefined,
  'tools.allowed': 'allowedTools',
  'tools.exclude': 'excludeTools',
  'tools.core': 'coreTools',
  'tools.disabled': undefined,
  'tools.approvalMode': 'approvalMode',
  'tools.sandbox': 'sandbox',
  'context.fileName': 'contextFileName',
  'mcp.allowed': 'allowMCPServers',
  'mcp.excluded': 'excludeMCPServers',
};
const LISTS = /^(permissions\.(allow|ask|deny)|tools\.(allowed|exclude|core|disabled))$/;

/** By the key that holds them. */
const KNOWN: Record<string, string[]> = {
  '': words(`
    mcpServers channels serve modelProviders providerProtocol plansDirectory env proxy general review output dualOutput
    ui ide privacy telemetry outboundCorrelation fastModel advisorModel visionModel compactionModel imageModel
    visionBridgeTimeoutMs modelFallbacks voiceModel model modelPricing context memory slashCommands skills permissions
    tools policy mcp security advanced goals agents disableAllHooks stopHookBlockingCap hooks experimental artifact
    worktree omni
  `),
  permissions: words('allow ask deny autoMode'),
  tools: words(`
    executionSandbox codeModeOnly sandbox sandboxImage webSearch toolSearch listDirectory todoWrite shell core allowed
    exclude disabled visible eager approvalMode autoAccept discoveryCommand callCommand useRipgrep useBuiltinRipgrep
    workflowsEnabled workflowSizeGuideline workflowNameOnly truncateToolOutputThreshold truncateToolOutputLines
    toolOutputBatchBudget
  `),
  context: words(`
    fileName importFormat includeDirectories loadFromIncludeDirectories clearContextOnIdle fileFiltering
    autoCompactThreshold
  `),
  mcp: words('serverCommand allowed excluded toolIdleTimeoutMs'),
};

/** Keys of other agents, and keys in the wrong place, with the one that Qwen Code reads. */
const MISPLACED: [RegExp, string][] = [
  [/^(permissions\.(defaultMode|mode|approvalMode)|general\.defaultApprovalMode)$/, 'tools.approvalMode'],
  [/^(?:tools\.)?(allow|ask|deny)$/, 'permissions.$1'],
  [/^(PreToolUse|PostToolUse|UserPromptSubmit|SessionStart|Stop)$/, 'hooks.$1'],
  [/^mcp\.servers$/, 'mcpServers'],
];

const keysOf = (value: unknown): string[] =>
  Object.keys(json.isObject(value) ? value : {}).filter((key) => !parts.isComment(key));

/** Where a file has a setting, or would have it. Qwen Code moves the keys of a file of the first version itself. */
export function pathOf(source: SetupFile, key: string): string[] {
  const old = READ[key];
  const value = old && parts.valueAt(source, [old]);
  const isOld =
    old &&
    value !== undefined &&
    !json.isObject(value) &&
    !(Number(parts.valueAt(source, ['$version'])) >= 2);
  return isOld ? [old] : key.split('.');
}

/** The texts of a list, or the one that stands in its place. */
export function textsAt(source: SetupFile, key: string): { text: string; line: number }[] {
  const path = pathOf(source, key);
  return [parts.valueAt(source, path)]
    .flat()
    .flatMap((text, at) =>
      typeof text === 'string' && text.trim() ? { text, line: source.lineOf([...path, at]) } : [],
    );
}

function defectOf(source: SetupFile, path: string[]): Defect | undefined {
  const [key, name = '', holder = ''] = [path.join('.'), path.at(-1), path.at(-2)];
  if (key === 'tools.executionSandbox')
    return { reason: "Qwen Code takes it only from the user's or the system's settings." };
  if (LISTS.test(key) && !Array.isArray(parts.valueAt(source, path))) return { reason: 'It must be a list.' };
  const known = KNOWN[holder] ?? [];
  if (known.includes(name)) return undefined;
  const renamed = Object.keys(READ).find((each) => READ[each] === key);
  const [pattern, moved = ''] = MISPLACED.find(([each]) => each.test(key)) ?? [];
  const elsewhere = renamed ?? (pattern && key.replace(pattern, moved));
  if (elsewhere) return { reason: 'Qwen Code ignores it here.', instead: elsewhere };
  const instead = parts.nearest(name, known);
  if (!instead) return undefined;
  const mend = setup.change(source.file, `rename ${key} to ${instead}`, (current) =>
    setup.rename(current, path, instead),
  );
  return { reason: 'Qwen Code ignores it.', instead, mend };
}

/** Each key from which no test is derived. */
export function readKeys(source: SetupFile): SetupPart[] {
  const paths = keysOf(source.value).flatMap((key) => {
    const inner = Object.hasOwn(KNOWN, key) || key === 'general' ? keysOf(parts.valueAt(source, [key])) : [];
    return Object.hasOwn(KNOWN, key) || inner.length > 0 ? inner.map((each) => [key, each]) : [[key]];
  });
  const read = [...Object.keys(READ).map((key) => pathOf(source, key).join('.')), 'hooks', 'mcpServers'];
  const found = paths.map((path) => {
    const name = path.join('.');
    const defect = read.includes(name) && !LISTS.test(name) ? undefined : defectOf(source, path);
    return { file: source.file, line: source.lineOf(path), name, defect };
  });
  const sandbox = pathOf(source, 'tools.sandbox');
  const inContainer =
    'It starts Qwen Code in a container or under Seatbelt, which harn does not. All was tried without it.';
  return [
    ...found.flatMap(({ name, defect, ...entry }) =>
      defect ? { ...entry, name: `the key ${name}`, outcome: defect } : [],
    ),
    ...(parts.valueAt(source, sandbox) ? [parts.partAt(source, sandbox, 'the sandbox', inContainer)] : []),
    ...parts.grouped(
      'other settings',
      found.filter(({ name, defect }) => !defect && !read.includes(name)),
      'harn has no test for them',
    ),
  ];
}
