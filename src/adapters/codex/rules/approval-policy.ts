import * as z from 'zod';
import type { TurnRequest } from '../../../sdk/index.js';
import { fields, json } from '../../../sdk/kit/index.js';

const { objectOf, recordOf, text } = fields;

const serverSchema = objectOf({
  default_tools_approval_mode: text,
  tools: recordOf(objectOf({ approval_mode: text })),
});
const replySchema = objectOf({
  config: objectOf({
    default_permissions: text,
    approval_policy: z.unknown().optional(),
    mcp_servers: recordOf(serverSchema),
  }),
});

/** `never`, but for the questions of the gate and those about MCP tools. */
const ONLY_MCP = {
  sandbox_approval: false,
  rules: false,
  skill_approval: false,
  request_permissions: false,
  mcp_elicitations: true,
};

const allowsPart = ({ policy = {} }: TurnRequest, kind: string): boolean =>
  Object.entries(policy).some(([rule, decision]) => decision === 'allow' && rule.startsWith(`${kind}:`));

export const allowsMcp = (request: TurnRequest): boolean =>
  [request.policy?.mcp, request.policy?.all].includes('allow') || allowsPart(request, 'mcp');

export const approvesCommands = (request: TurnRequest): boolean =>
  request.policy?.shell === 'allow' || request.policy?.shell === 'ask' || allowsPart(request, 'shell');

/** `untrusted` asks about every command and edit. `undefined` leaves it to the operator's config. */
function wantedPolicy(request: TurnRequest, operators: unknown): unknown {
  const { sandbox, policy: { edit } = {}, resume } = request;
  if (sandbox) return 'never';
  if (approvesCommands(request) || edit === 'ask' || edit === 'deny') return 'untrusted';
  if (edit || allowsPart(request, 'edit')) return 'on-request';
  // A thread remembers its policy, which an earlier turn's options may have set.
  return resume ? (operators ?? 'on-request') : undefined;
}

/** When Codex asks, and whom. `config` is the reply to `config/read`. */
export function approvalSettings(request: TurnRequest, isGated: boolean, config: unknown): object {
  const operators = replySchema.parse(config)?.config?.approval_policy;
  const wanted = wantedPolicy(request, operators);
  if (!isGated && !allowsMcp(request))
    return { approvalPolicy: wanted, approvalsReviewer: wanted === 'untrusted' ? 'user' : undefined };
  const policy = wanted ?? operators;
  const granular = policy === 'never' ? ONLY_MCP : json.isObject(policy) && policy.granular;
  return {
    approvalPolicy: granular ? { granular: { ...granular, mcp_elicitations: true } } : wanted,
    approvalsReviewer: 'user',
  };
}

/** The permission profile that the operator's config chooses. */
export const operatorProfile = (config: unknown): string | undefined =>
  replySchema.parse(config)?.config?.default_permissions;

/** Whether the operator's config has Codex always ask about this MCP tool. */
export function operatorAsks(config: unknown, server: string, tool: string): boolean {
  const settings = replySchema.parse(config)?.config?.mcp_servers?.[server];
  const mode = settings?.tools?.[tool]?.approval_mode ?? settings?.default_tools_approval_mode;
  return mode === 'prompt' || mode === 'writes';
}

/**
 * An approved command first runs in Codex's default sandbox, and is tried again outside only if it fails there
 * at once (0.177.3). So that approval does not depend on timing, a read-only default opens the workspace.
 * Not `/tmp`, where a stopped command leaves mount points, and not full access, which the session would remember.
 */
export function turnSandbox(request: TurnRequest, threadSandbox: string | undefined): object | undefined {
  if (request.sandbox || !approvesCommands(request) || threadSandbox !== 'readOnly') return undefined;
  return { type: 'workspaceWrite', excludeSlashTmp: true };
}
