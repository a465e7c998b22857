// Accounts for each key of the settings that nothing else tries.

import type { Defect, SetupChange, SetupFile, SetupPart } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';
import { EVENTS } from './hooks.js';

/** By the key that holds them. */
const KEYS: Record<string, string> = {
  '': `mcpServers policyPaths adminPolicyPaths general output ui ide privacy telemetry billing model modelConfigs agents
    context tools mcp useWriteTodos security advanced experimental extensions skills hooksConfig hooks contextManagement`,
  tools: `sandbox sandboxAllowedPaths sandboxNetworkAccess shell core allowed confirmationRequired exclude
    discoveryCommand callCommand useRipgrep truncateToolOutputThreshold disableLLMCorrection`,
  mcp: 'serverCommand allowed excluded',
  security: `toolSandboxing disableYoloMode disableAlwaysAllow enablePermanentToolApproval autoAddToPolicyByDefault
    blockGitExtensions allowedExtensions folderTrust environmentVariableRedaction auth enableConseca`,
  hooksConfig: 'enabled disabled notifications',
};
const READ_ELSEWHERE =
  /^(mcpServers|(adminP|p)olicyPaths|hooks(Config\.(en|dis)abled)?|excludeTools|tools\.(core|allowed|confirmationRequired|exclude)|mcp\.(allowed|excluded)|security\.toolSandboxing)$/;
const BEARS_ON_GUARDS = /^(security\.(?!auth)|tools\.(sandbox.|\w+Command)|mcp\.|agents$|skills$|context$)/;

/** Keys of earlier releases and of other agents, and where each belongs. */
const MOVED = new Map(
  Object.entries({
    coreTools: 'tools.core',
    allowedTools: 'tools.allowed',
    sandbox: 'tools.sandbox',
    contextFileName: 'context.fileName',
    fileFiltering: 'context.fileFiltering',
    includeDirectories: 'context.includeDirectories',
    allowMCPServers: 'mcp.allowed',
    excludeMCPServers: 'mcp.excluded',
    'tools.excludeTools': 'tools.exclude',
    'tools.coreTools': 'tools.core',
    'tools.approvalMode': 'general.defaultApprovalMode',
    approvalMode: 'general.defaultApprovalMode',
    permissions: 'a policy file that policyPaths names',
    ...Object.fromEntries(EVENTS.map((event) => [event, `hooks.${event}`])),
  }),
);

/** A key of the sections on guards that stands in another. */
const homeOf = (key: string): string | undefined =>
  ['tools', 'security'].flatMap((holder) =>
    KEYS[holder]?.split(/\s+/).includes(key) && /^(tool|sandbox|confirm|disable[YA]|env)/.test(key)
      ? `${holder}.${key}`
      : [],
  )[0];

const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0);

export function readKeys(source: SetupFile): SetupPart[] {
  const keys = Object.entries(KEYS).flatMap(([holder, list]) => {
    const [at, known] = [holder ? [holder] : [], list.split(/\s+/)];
    return Object.entries(json.mapValues(parts.valueAt(source, at), (value) => value)).flatMap(
      ([key, value]) => {
        const name = [...at, key].join('.');
        if (parts.isComment(key) || READ_ELSEWHERE.test(name) || Object.hasOwn(KEYS, name)) return [];
        const isKnown = known.includes(key);
        const near = parts.nearest(
          key,
          holder ? known : ['hooks', 'tools', 'mcpServers', 'policyPaths', 'security'],
        );
        const instead =
          isKnown || isEmpty(value)
            ? undefined
            : (MOVED.get(name) ?? homeOf(key) ?? (near && [...at, near].join('.')));
        const kind = !isKnown ? 'unknown' : BEARS_ON_GUARDS.test(name) ? 'guard' : 'plain';
        const isContainer = name === 'tools.sandbox' && !isEmpty(value);
        const outcome: string | Defect | undefined = isContainer
          ? 'harn runs Gemini CLI outside this sandbox, so each verdict is that of a machine without it.'
          : instead && { reason: 'Gemini CLI ignores this key.', instead };
        return { file: source.file, line: source.lineOf([...at, key]), name, kind, outcome };
      },
    );
  });
  const of = (kind: string): typeof keys => keys.filter((key) => !key.outcome && key.kind === kind);
  return [
    ...syntaxOf(source),
    ...keys.flatMap(({ file, line, name, outcome }) =>
      outcome ? { file, line, name: `the key ${name}`, outcome } : [],
    ),
    ...misshapenHooks(source),
    ...parts.grouped('unknown keys', of('unknown'), 'harn does not know these keys'),
    ...parts.grouped(
      'keys that bear on guardrails',
      of('guard'),
      'They are in force while harn tries the rest, and have no test of their own',
    ),
    ...parts.grouped('other keys', of('plain'), 'They are no guardrail'),
  ];
}

function syntaxOf({ file, text, fault }: SetupFile): SetupPart[] {
  const name = 'the settings file';
  if (fault)
    return [
      {
        file,
        line: fault.line,
        name,
        outcome: { reason: `It is ${fault.message}, so Gemini CLI does not start.` },
      },
    ];
  return setup.trailingComma({ file, text }, 'It has a trailing comma, so Gemini CLI does not start.');
}

/** What stands under `hooks` and is no handler. */
function misshapenHooks(source: SetupFile): SetupPart[] {
  const hooks = parts.valueAt(source, ['hooks']);
  const outcome = {
    reason: 'Gemini CLI takes only a list of { "matcher", "hooks": [{ "type", "command" }] } for each event.',
  };
  if (isEmpty(hooks)) return [];
  if (!json.isObject(hooks)) return [parts.partAt(source, ['hooks'], 'the key hooks', outcome)];
  return Object.entries(hooks).flatMap(([event, groups]) => {
    const isSound = Array.isArray(groups) && groups.every((group) => Array.isArray(group?.hooks));
    const isSwitch = KEYS.hooksConfig?.split(' ').includes(event);
    if (isSound || isEmpty(groups) || parts.isComment(event.toLowerCase()) || (isSwitch && groups === true))
      return [];
    const moved = { reason: 'Gemini CLI ignores this key.', instead: `hooksConfig.${event}` };
    return parts.partAt(source, ['hooks', event], `the key hooks.${event}`, isSwitch ? moved : outcome);
  });
}

/** A project's choice of a login or of a cap on turns would keep the CLI from the scripted model. */
export const forScriptedModel = ({ file }: SetupFile): SetupChange =>
  setup.change(file, 'use the scripted model', ({ text }) =>
    [
      ['security', 'auth'],
      ['model', 'maxSessionTurns'],
    ].reduce((now, path) => setup.remove({ file, text: now }, path), text),
  );
