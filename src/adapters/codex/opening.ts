import * as z from 'zod';
import type {
  Host,
  JsonRpcClient,
  JsonRpcError,
  Step,
  TurnErrorCode,
  TurnRequest,
  VendorEvent,
} from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';
import { LIST_HOOKS } from './guards/notices.js';
import { clashingServer, instructionItems, needsConfig, threadSettings } from './options/thread-settings.js';
import { PROFILE } from './permissions.js';
import { hasAllowRules } from './rules/answerers.js';
import { allowsMcp, approvalSettings, operatorProfile } from './rules/approval-policy.js';
import { gateTrust } from './rules/gate.js';
import { needsGate } from './rules/needs.js';

const { count, listOf, objectOf, text } = fields;

/** The first request. The experimental API is what reports calls that leave no item. */
export const INITIALIZE = {
  id: 0,
  method: 'initialize',
  params: { clientInfo: { name: 'harn', version: '1' }, capabilities: { experimentalApi: true } },
};

const threadSchema = z.object({
  thread: z.object({ id: z.string(), path: text }),
  model: text,
  sandbox: objectOf({ type: text }),
});
const listSchema = objectOf({ data: listOf(z.object({ id: z.string() })) });
const commandSchema = objectOf({ exitCode: count, stderr: text });

/** By default the list leaves out what `codex exec` began. A subagent's thread is no conversation. */
const LATEST = { sortKey: 'updated_at', limit: 1, sourceKinds: ['cli', 'vscode', 'exec', 'appServer'] };

const SANDBOX_TYPES = { 'read-only': 'readOnly', 'workspace-write': 'workspaceWrite' };

export const failed = (code: TurnErrorCode, message: string): Step => ({
  outcome: { error: { code, message } },
});

export const rejected = (method: string, error: JsonRpcError): Step =>
  failed('vendor', `Codex rejected ${method}: ${error.message ?? 'no reason given'}`);

export interface Thread {
  id: string;
  /** The type of its sandbox. */
  sandbox?: string;
  /** The reply to `config/read`, if the turn needed it. */
  config?: unknown;
  /** The file of a resumed conversation. */
  storedIn?: string;
}

const RULES_ESCAPE =
  'This build of Codex lets the commands that your rules allow leave the sandbox. Update it, or add --hermetic.';

const NO_GATE =
  "This turn's rules need a hook, and Codex did not load it. Its config may switch hooks off, or the build may be too old.";

/** What follows the reply to `initialize`: the login, the sandbox's checks and the thread, one after another. */
export function openThread(
  rpc: JsonRpcClient,
  request: TurnRequest,
  host: Host,
  greeting: unknown,
  onOpen: (thread: Thread, events: VendorEvent[]) => Step,
): Step {
  const { model, sandbox, instructions, ephemeral, cwd } = request;
  let { resume } = request;
  const apiKey = host.env.CODEX_API_KEY;
  const isGated = needsGate(request, host);
  let config: unknown;
  const events: VendorEvent[] = [];
  const then = (method: string, params: object, next: (result: unknown) => Step): Step => ({
    send: [rpc.call(method, params, (result, error) => (error ? rejected(method, error) : next(result)))],
  });

  const opened = (result: unknown): Step => {
    const thread = threadSchema.safeParse(result).data;
    if (!thread) return failed('protocol', 'Codex opened a thread without an id.');
    if (sandbox && thread.sandbox?.type !== SANDBOX_TYPES[sandbox]) {
      return failed('vendor', `Codex chose the sandbox ${thread.sandbox?.type}, and not ${sandbox}.`);
    }
    if (model && thread.model && thread.model !== model) {
      events.push({ type: 'warning', message: `Codex used ${thread.model}, not ${model}.` });
    }
    const credentialSource = apiKey ? 'CODEX_API_KEY' : undefined;
    events.push({ type: 'session', sessionId: thread.thread.id, model: thread.model, credentialSource });
    const begin = (): Step =>
      onOpen(
        {
          id: thread.thread.id,
          sandbox: thread.sandbox?.type,
          config,
          storedIn: resume && thread.thread.path,
        },
        events,
      );
    if (!resume || !instructions) return { ...begin(), events };
    const added = { threadId: thread.thread.id, items: instructionItems(instructions) };
    return { ...then('thread/inject_items', added, begin), events };
  };

  const open = (extra: object, hasFallenBack = false): Step => {
    // No `cwd`: together with a writable sandbox, it makes Codex save the project as trusted in the operator's config.
    const params = { model, ...approvalSettings({ ...request, resume }, isGated, config), ...extra };
    const onReply = (result: unknown, error?: JsonRpcError): Step => {
      if (!error) return opened(result);
      // Such a build (0.128.0) takes the profile from the arguments alone, and lets an allow rule lift it.
      if (error.message?.includes('PermissionProfileSelectionParams') && !hasFallenBack) {
        if (hasAllowRules(host)) return failed('sandbox_unavailable', RULES_ESCAPE);
        return open({ ...extra, permissions: undefined }, true);
      }
      if (!resume) return rejected('thread/start', error);
      if (hasFallenBack || !error.message?.includes(`permission profile \`${PROFILE}\``))
        return rejected('the session', error);
      // Naming a sandbox would drop what the operator's profile denies.
      const permissions = operatorProfile(config);
      events.push({
        type: 'warning',
        message: `This session last ran in a sandbox. With none named, it ${permissions ? `has the profile ${permissions}` : 'is read-only'}.`,
      });
      return open({ ...extra, ...(permissions ? { permissions } : { sandbox: 'read-only' }) }, true);
    };
    if (!resume)
      return {
        send: [rpc.call('thread/start', { ...params, ephemeral, experimentalRawEvents: true }, onReply)],
      };
    // Only a fork can take up a stored conversation without storing more of it.
    const method = request.fork || ephemeral ? 'thread/fork' : 'thread/resume';
    const stored = { ...params, ephemeral: ephemeral || undefined, threadId: resume, excludeTurns: true };
    return { send: [rpc.call(method, stored, onReply)] };
  };

  const configure = (): Step => {
    if (!needsConfig(request) && !isGated && !allowsMcp(request) && !resume)
      return open(threadSettings(request));
    return then('config/read', { cwd }, (reply) => {
      config = reply;
      const clash = clashingServer(request, config);
      if (clash)
        return failed(
          'setup',
          `Codex's config has another MCP server named ${clash}. Rename one of the two.`,
        );
      const openWith = (trust?: object): Step =>
        open({ permissions: sandbox && PROFILE, ...threadSettings(request, { greeting, config }, trust) });
      if (!isGated) return openWith();
      return then('hooks/list', {}, (hooks) => {
        const trust = gateTrust(hooks);
        return trust ? openWith(trust) : failed('setup', NO_GATE);
      });
    });
  };

  // A sandbox that cannot start would fail every command, and the turn would still succeed.
  const confine = (): Step =>
    then('command/exec', { command: ['/bin/sh', '-c', ':'] }, (result) => {
      const { exitCode, stderr } = commandSchema.parse(result) ?? {};
      if (exitCode !== 0) return failed('sandbox_unavailable', `Codex's sandbox cannot start: ${stderr}`);
      return configure();
    });

  const prepare = (): Step => (sandbox ? confine() : configure());
  const findLatest = (): Step =>
    then('thread/list', { ...LATEST, cwd: [cwd, host.realPath(cwd)] }, (result) => {
      resume = listSchema.parse(result)?.data[0]?.id;
      return resume ? prepare() : failed('vendor', `Codex has no conversation to continue in ${cwd}.`);
    });

  const proceed = (): Step => (request.continue ? findLatest() : prepare());
  const first = apiKey ? then('account/login/start', { type: 'apiKey', apiKey }, proceed) : proceed();
  return { send: [{ method: 'initialized' }, LIST_HOOKS, ...(first.send ?? [])] };
}
