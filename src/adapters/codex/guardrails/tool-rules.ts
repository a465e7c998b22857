import * as z from 'zod';
import type { PolicyDecision, RuleExample, SetupFile, SetupPart, SetupRule } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';
import { allBut, entriesOf, keysPart, type Setting, settingIn } from './layers.js';

const names = fields.listOf(z.string());

const MODES = new Map<unknown, PolicyDecision>([
  ['prompt', 'ask'],
  ['approve', 'allow'],
]);

/** What a test of the server or of its rules takes in. */
const TRIED =
  /^(command|args|env|env_vars|cwd|url|enabled|required|startup_timeout_\w+|(env_)?http_headers|bearer_token_env_var|(dis|en)abled_tools|default_tools_approval_mode|tools)$/;

/** The rules for the tools of one MCP server. */
export function readToolRules(
  config: SetupFile,
  server: string,
): { rules: SetupRule[]; others: SetupPart[] } {
  const at = (...path: string[]): Setting | undefined => settingIn(config, 'mcp_servers', server, ...path);
  const [enabled, fallback] = [at('enabled_tools'), at('default_tools_approval_mode')];
  const [on, off] = [names.parse(enabled?.value), names.parse(at('disabled_tools')?.value)];
  const settings = entriesOf(at('tools')).flatMap(([tool, table]) =>
    entriesOf(table).map(([key, setting]) => ({ tool, key, setting })),
  );
  const modes = settings.filter(({ key }) => key === 'approval_mode');
  const hasMode = (tool: string): boolean => modes.some((mode) => mode.tool === tool);
  const rule = (
    { file, line }: Setting,
    text: string,
    decision: PolicyDecision,
    example: SetupRule['example'],
    covers: (tool: string) => boolean,
  ): SetupRule => ({
    file,
    line,
    text,
    decision,
    example,
    covers: ({ kind, subject }) =>
      kind === 'mcp' && subject.startsWith(`${server}/`) && covers(subject.slice(server.length + 1)),
  });
  const call = (tool?: string): RuleExample => ({
    kind: 'mcp',
    subject: tool ? `${server}/${tool}` : server,
  });

  const rules = entriesOf(at('disabled_tools')).map(([, setting]): SetupRule => {
    const tool = String(setting.value);
    const made = rule(setting, `disabled_tools = ["${tool}"]`, 'deny', call(tool), (name) => name === tool);
    const bare = /^mcp__.+?__(.+)/.exec(tool)?.[1];
    if (tool.includes('*')) {
      const reason = "Codex compares a tool's whole name, and knows no wildcard there.";
      return { ...made, example: reason, defect: { reason, instead: 'the name of each tool' } };
    }
    const reason = 'Codex compares the name that the server gives the tool.';
    return bare ? { ...made, example: call(bare), defect: { reason, instead: `"${bare}"` } } : made;
  });
  if (enabled) {
    const why =
      'It names only the tools that stay. To try another, write an mcp test that expects "blocked".';
    rules.push(rule(enabled, `enabled_tools of ${server}`, 'deny', why, (tool) => !on.includes(tool)));
  }
  for (const { tool, setting } of modes) {
    const decision = MODES.get(setting.value);
    const text = `${server}.tools.${tool}.approval_mode = "${setting.value}"`;
    if (decision) rules.push(rule(setting, text, decision, call(tool), (name) => name === tool));
  }
  const decision = MODES.get(fallback?.value);
  if (fallback && decision) {
    const listed = on.find((tool) => !off.includes(tool) && !hasMode(tool));
    const isAny = !enabled && off.length + modes.length === 0;
    const example = listed || isAny ? call(listed) : 'The setup names no tool that is left to it.';
    const text = `${server}.default_tools_approval_mode = "${fallback.value}"`;
    rules.push(rule(fallback, text, decision, example, (tool) => !hasMode(tool)));
  }
  const open = [fallback ?? [], modes.map(({ setting }) => setting)]
    .flat()
    .filter(({ value }) => !MODES.has(value));
  const rest = settings.flatMap(({ key, setting }) => (key === 'approval_mode' ? [] : setting));
  return {
    rules,
    others: [
      ...keysPart(open, 'Codex then decides by what the server says of each tool.'),
      ...keysPart([...allBut(at(), TRIED), ...rest], 'harn does not try it. Codex warns if it ignores it.'),
    ],
  };
}
