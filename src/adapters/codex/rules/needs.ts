import type { Host, Refusal, TurnRequest } from '../../../sdk/index.js';
import { rules } from '../../../sdk/kit/index.js';
import { hasAllowRules, hasApprovalHook } from './answerers.js';

/** Under a sandbox, a scoped allow leaves nothing else of its kind permitted. */
export const isAllowlisted = (kind: string, { sandbox, policy }: TurnRequest, host: Host): boolean =>
  Boolean(sandbox) &&
  rules.list(policy, host).some((rule) => rule.kind === kind && rule.decision === 'allow' && rule.pattern);

/** Whether the policy takes more than Codex's own approvals, which older builds have too. */
export function needsGate(request: TurnRequest, host: Host): boolean {
  const { sandbox, policy = {} } = request;
  const isScoped = rules
    .list(policy, host)
    .some(({ text, kind, decision }) =>
      decision === 'allow' ? isAllowlisted(kind, request, host) : !/^(shell|edit|web)$/.test(text),
    );
  const asksShell = policy.shell === 'ask';
  const guardsEdits = policy.edit === 'ask' || policy.edit === 'deny';
  if (isScoped) return true;
  // A request to run unconfined looks exactly like any other (0.177.3), so under a sandbox none may be approved.
  if (sandbox) return asksShell || (guardsEdits && sandbox === 'workspace-write');
  return (asksShell && hasAllowRules(host)) || ((asksShell || guardsEdits) && hasApprovalHook(host));
}

export function refusePolicy(request: TurnRequest, host: Host): Refusal | undefined {
  const { shell, web, read, all } = request.policy ?? {};
  if (web === 'ask' && all !== 'ask')
    return { refusal: 'Codex cannot ask before a web search.', hint: 'Allow or deny web.' };
  const limitsAllReads =
    read === 'deny' || (read === 'ask' && shell !== 'ask') || (!read && isAllowlisted('read', request, host));
  if (!limitsAllReads || shell === 'deny') return undefined;
  return {
    refusal: 'Codex reads files with shell commands, so it cannot hold back all reading while they run.',
    hint: 'Name the paths to keep from it, as in --deny read:.env, or deny shell too.',
  };
}
