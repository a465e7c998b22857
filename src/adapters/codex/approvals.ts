import { dirname } from 'node:path';
import * as z from 'zod';
import type {
  ApprovalRequest,
  DeniedBy,
  Host,
  JsonRpcClient,
  JsonRpcId,
  Step,
  TurnRequest,
} from '../../sdk/index.js';
import { fields, rules } from '../../sdk/kit/index.js';
import type { Items } from './items.js';
import { approvesCommands, operatorAsks } from './rules/approval-policy.js';

const { objectOf, text } = fields;

const paramsSchema = z
  .object({
    itemId: text,
    command: text,
    reason: text,
    message: text,
    serverName: text,
    _meta: objectOf({ codex_approval_kind: text, tool_name: text, tool_params: z.unknown().optional() }),
  })
  .catch({});

type Question = Omit<ApprovalRequest, 'id'> & { itemId?: string };

export interface Approvals {
  /** Takes the reply to `config/read`. */
  learn(config: unknown): void;
  ask(method: string, params: unknown, id: JsonRpcId): Step;
  answer(id: string, allowed: boolean, deniedBy?: DeniedBy): Step | undefined;
}

/** Codex shows a command as the quoted last argument of a shell. Any other form is kept whole. */
function unwrap(command: string): string {
  const word = /^\/\S*\/(?:ba|z|da)?sh -l?c ((?:'[^']*'|"(?:\\.|[^"\\])*"|[^\s'"\\])+)$/s.exec(command)?.[1];
  const unquote = (_: string, single?: string, double = ''): string =>
    single ?? double.replace(/\\([$`"\\])/g, '$1');
  return word?.replace(/'([^']*)'|"((?:\\.|[^"\\])*)"/gs, unquote) ?? command;
}

function resultOf({ kind }: Question, allowed: boolean): object {
  const decision = allowed ? 'accept' : 'decline';
  return kind === 'mcp' ? { action: decision, content: allowed ? {} : null } : { decision };
}

/** Handles the requests that Codex makes of its client. Left unanswered, any of them would hang the turn. */
export function trackApprovals(
  rpc: JsonRpcClient,
  request: TurnRequest,
  host: Host,
  items: Items,
  wasApproved: (itemId: string, kind: Question['kind']) => boolean,
): Approvals {
  let config: unknown;
  const asked = new Map<string, Question & { rpcId: JsonRpcId }>();

  const questionOf = (method: string, params: unknown): Question | undefined => {
    const {
      itemId = '',
      command,
      reason = '',
      message = '',
      serverName = '',
      _meta,
    } = paramsSchema.parse(params);
    if (method === 'mcpServer/elicitation/request' && _meta?.codex_approval_kind === 'mcp_tool_call') {
      // An older build (0.144.6) names the tool only in its question.
      const tool = _meta.tool_name ?? /run tool "(.+)"\?$/.exec(message)?.[1];
      const name = `${serverName}/${tool}`;
      const detail = JSON.stringify(_meta.tool_params ?? {});
      if (!tool) return undefined;
      const needsPerson = operatorAsks(config, serverName, tool) || undefined;
      return { itemId: items.claimMcpCall(name), name, kind: 'mcp', detail, needsPerson };
    }
    const name = /^item\/(commandExecution|fileChange)\/requestApproval$/.exec(method)?.[1];
    if (!name) return undefined;
    const paths = items.pathsOf(itemId);
    // Whatever is approved may run unconfined.
    const leavesSandbox = request.sandbox && true;
    const common = { itemId, name, detail: command ?? (paths.join(', ') || reason), leavesSandbox };
    if (name === 'fileChange') return { ...common, kind: 'edit', paths };
    // This is how Codex words a `prompt` rule of the operator's.
    const needsPerson = /` requires approval( by policy|: )/.test(reason) || undefined;
    return { ...common, kind: 'shell', command: command && unwrap(command), needsPerson };
  };

  /** An allow for some commands has Codex ask about all, also those by which it reads a file. */
  const onlyReads = (question: Question): boolean =>
    approvesCommands(request) &&
    !question.needsPerson &&
    !rules.decide(request.policy, question, host) &&
    rules.allowsAsReading(request.policy, question.command ?? '', host);

  /** Under its read-only default, Codex lets an approved patch write its files, but not make their folders (0.177.3). */
  const reply = (question: Question, id: JsonRpcId, allowed: boolean): Step => {
    const folders = new Set(allowed ? question.paths?.map((path) => dirname(path)) : []);
    folders.delete(request.cwd);
    const next = ([path, ...rest]: string[]): Step => ({
      send: [
        path
          ? rpc.call('fs/createDirectory', { path, recursive: true }, () => next(rest))
          : { id, result: resultOf(question, allowed) },
      ],
    });
    return next([...folders]);
  };

  return {
    learn(reply) {
      config = reply;
    },
    ask(method, params, rpcId) {
      const question = questionOf(method, params);
      if (!question) {
        return {
          send: [{ id: rpcId, error: { code: -32601, message: 'Not supported.' } }],
          events: [{ type: 'warning', message: `Declined Codex's request ${method}.` }],
        };
      }
      if (
        !question.leavesSandbox &&
        (wasApproved(question.itemId ?? '', question.kind) || onlyReads(question))
      )
        return reply(question, rpcId, true);
      const id = String(rpcId);
      asked.set(id, { ...question, rpcId });
      const { itemId: _, ...shown } = question;
      return { events: [{ type: 'approval_request', id, ...shown }] };
    },
    answer(id, allowed, deniedBy = 'approval') {
      const question = asked.get(id);
      if (!question) return undefined;
      asked.delete(id);
      if (!allowed && question.itemId) items.decline(question.itemId, deniedBy);
      return reply(question, question.rpcId, allowed);
    },
  };
}
