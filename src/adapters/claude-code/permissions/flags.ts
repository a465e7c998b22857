import type { Host, PolicyDecision, Refusal, Rule, TurnRequest } from '../../../sdk/index.js';
import { rules } from '../../../sdk/kit/index.js';
import { guardTools } from '../input.js';
import { writePathRule } from '../rules/syntax.js';
import { NO_WORKTREES, sandboxSettings, UNCONFINED_TOOLS } from '../sandbox.js';
import { readSettings } from '../settings.js';
import { POLICY_TOOLS, TOOLS } from '../tools.js';

/** Under a sandbox, commands and edits need no rule, unless a scoped allow lists the ones that may run. */
export function hasAllowlist(kind: string, { sandbox, policy }: TurnRequest, host: Host): boolean {
  const isListed = (rule: Rule): boolean => rule.kind === kind && rule.decision === 'allow' && !!rule.pattern;
  return Boolean(sandbox) && (kind === 'shell' || kind === 'edit') && rules.list(policy, host).some(isListed);
}

/** Has harn see a call before it runs, even one that the CLI would run unasked or in a subagent. */
export function guardRequests({ policy, sandbox, strict }: TurnRequest, host: Host): object[] {
  const narrowing = rules
    .list(policy, host)
    .filter(({ decision, pattern }) => decision !== 'allow' || (sandbox && pattern));
  // A notice can come after the prompt, and under `strict` no call may slip in before the turn is stopped.
  if (strict || narrowing.some(({ kind }) => kind === 'all' || kind === 'mcp')) return [guardTools(['*'])];
  const kinds = new Set([...narrowing.map(({ kind }) => kind), ...(sandbox ? ['edit'] : [])]);
  const names = [...kinds].flatMap((kind) => TOOLS[kind] ?? []);
  return names.length > 0 ? [guardTools(names)] : [];
}

export function refuseRules({ policy }: TurnRequest, host: Host): Refusal | undefined {
  for (const { text, kind, decision, pattern, path } of rules.list(policy, host)) {
    const cannot = `Claude Code cannot enforce "${text}"`;
    if (kind === 'mcp' && pattern?.includes('.'))
      return { refusal: `${cannot}: it renames a tool that has a dot.`, hint: 'Write _ for each dot.' };
    if (kind === 'read' && decision !== 'allow' && /[{(]/.test(path?.glob ?? ''))
      return { refusal: `${cannot}: its path rules have no alternatives.`, hint: 'Give a rule for each.' };
  }
  return undefined;
}

export function permissionFlags(request: TurnRequest, host: Host): Record<string, string | undefined> {
  const { sandbox, policy = {} } = request;
  const list = rules.list(policy, host);
  const under = (wanted: PolicyDecision): Rule[] => list.filter(({ decision }) => decision === wanted);
  const wholeKinds = (decision: PolicyDecision): string[] =>
    under(decision).flatMap(({ kind, pattern }) => (pattern ? [] : (TOOLS[kind] ?? [])));

  const files = request.hermetic ? [] : readSettings(host);
  const mode = files.findLast(({ permissions }) => permissions?.defaultMode)?.permissions?.defaultMode;
  // An ask rule also brings harn an edit that a hook has rewritten. But it would hide the operator's own reason to ask.
  const asksOfEdits =
    mode === 'plan' ||
    files.some(({ permissions }) => permissions?.ask.some((rule) => /^(Edit|Write)/.test(rule)));
  const ask = [
    ...wholeKinds('ask'),
    ...under('ask')
      .filter(({ kind }) => kind === 'read')
      .flatMap(writePathRule),
    ...(sandbox && !policy.edit?.match(/deny|ask/) && !asksOfEdits ? POLICY_TOOLS.edit : []),
  ];
  // The sandbox confines commands, and not the tools that read and search.
  const secrets = (sandbox && host.secretFiles) || [];
  const deny = [
    ...under('deny'),
    ...secrets.map((base) => ({ kind: 'read' as const, path: { base, glob: '' } })),
  ].flatMap(writePathRule);
  const allow = [
    ...(sandbox && !policy.shell && !hasAllowlist('shell', request, host) ? POLICY_TOOLS.shell : []),
    ...wholeKinds('allow').filter((name) => !(sandbox && POLICY_TOOLS.edit.includes(name))),
  ];

  const asks = Boolean(sandbox) || ask.length > 0;
  // Unless the operator chose that, no model approves what the policy leaves out. Some builds start in `auto` (2.1.296),
  // and plan mode uses it too.
  const barsAuto = asks || (list.length > 0 && mode !== 'auto');
  // One wrongly typed key would void this whole object in silence (2.1.358), so it holds no caller's value but paths.
  const settings = {
    permissions: { ask, ...(deny.length > 0 && { deny }), ...(barsAuto && { disableAutoMode: 'disable' }) },
    ...(sandbox && { sandbox: sandboxSettings(request, host), hooks: NO_WORKTREES }),
  };
  // Under `dontAsk` no question would reach harn, which itself denies whatever no rule of the caller's covers.
  const needsQuestions =
    mode === 'dontAsk' &&
    list.some(({ decision, kind, pattern }) => decision !== 'deny' && (pattern || !TOOLS[kind]));
  return {
    allowedTools: allow.join(','),
    disallowedTools: [...wholeKinds('deny'), ...(sandbox ? UNCONFINED_TOOLS : [])].join(','),
    'permission-mode': (asks && mode !== 'plan') || needsQuestions ? 'default' : undefined,
    settings: barsAuto || deny.length > 0 ? JSON.stringify(settings) : undefined,
  };
}
