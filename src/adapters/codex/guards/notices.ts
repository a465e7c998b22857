import * as z from 'zod';
import type { JsonRpcClient, Notice, Step, TurnRequest, VendorEvent } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';
import { GATE } from '../rules/gate.js';
import { codeOf, wordsOf } from './warnings.js';

const { flag, listOf, objectOf, text } = fields;

/** Codex skips an untrusted hook without a word, so it is asked. No turn waits for the answer unless it is strict. */
export const LIST_HOOKS = { id: 'hooks', method: 'hooks/list', params: {} };

const hookSchema = z.object({
  eventName: text,
  sourcePath: text,
  enabled: flag,
  trustStatus: text,
  server: text,
});
const listSchema = objectOf({
  data: listOf(z.object({ hooks: listOf(hookSchema), warnings: listOf(z.string()) })),
});
const paramsSchema = z
  .object({
    name: text,
    status: text,
    error: text,
    run: objectOf({ eventName: text, sourcePath: text, status: text, entries: listOf(z.object({ text })) }),
  })
  .catch({});

export interface Notices {
  /** Nothing, for a notification that is not about the setup. */
  read(method: string, params: unknown): Step | undefined;
  readHooks(reply: unknown): Step;
  /** Takes the next step at once or, in a strict turn, when the hooks are listed and no MCP server is starting. */
  whenKnown(rpc: JsonRpcClient, threadId: string, next: () => Step): Step;
}

/** Reports each part of the operator's setup that is off, once. */
export function trackNotices({ strict, hermetic }: TurnRequest): Notices {
  const said = new Set<string>();
  const starting = new Set<string | undefined>();
  let listed = false;
  let held: (() => Step) | undefined;

  const notice = (code: Notice['code'], message: string): VendorEvent[] => {
    if (said.has(message)) return [];
    said.add(message);
    return [{ type: 'notice', code, message }];
  };

  const release = (events: VendorEvent[]): Step => {
    if (!held || !listed || starting.size > 0) return { events };
    const step = held();
    held = undefined;
    return { ...step, events: [...events, ...(step.events ?? [])] };
  };

  return {
    read(method, raw) {
      if (!/^(configWarning|warning|hook\/completed|mcpServer\/startupStatus\/updated)$/.test(method))
        return undefined;
      const { name, status, error, run } = paramsSchema.parse(raw);
      if (run) {
        const hook = `The ${run.eventName} hook of ${run.sourcePath}`;
        const reason = run.entries.map((entry) => entry.text).join(' ') || 'it gave no reason';
        if (run.status === 'failed') return { events: notice('hook_failed', `${hook} failed: ${reason}`) };
        const stops =
          run.status === 'stopped' || (run.status === 'blocked' && run.eventName === 'userPromptSubmit');
        return { events: stops ? notice('hook_stopped', `${hook} stopped the turn: ${reason}`) : [] };
      }
      if (status) {
        if (status === 'starting') starting.add(name);
        else starting.delete(name);
        const failure = `The MCP server ${name} is unavailable: ${error ?? 'Codex gave no reason.'}`;
        return release(status === 'failed' ? notice('mcp_unavailable', failure) : []);
      }
      const words = wordsOf(raw);
      if (said.has(words)) return {};
      const code = codeOf(words);
      // Distrust is how a hermetic turn leaves the project's settings out.
      if (hermetic && code === 'workspace_untrusted') return {};
      return code && { events: notice(code, words) };
    },
    readHooks(reply) {
      listed = true;
      const events = (listSchema.parse(reply)?.data ?? []).flatMap(({ hooks, warnings }) => [
        ...warnings.flatMap((warning) => notice('settings_ignored', warning)),
        ...hooks
          .filter(({ server }) => server !== GATE)
          .filter(({ enabled, trustStatus = '' }) => enabled && /^(untrusted|modified)$/.test(trustStatus))
          .flatMap(({ eventName, sourcePath }) =>
            notice(
              'hook_untrusted',
              `Codex skips a ${eventName} hook of ${sourcePath} until you trust it with /hooks.`,
            ),
          ),
      ]);
      return release(events);
    },
    whenKnown(rpc, threadId, next) {
      if (!strict) return next();
      // By the time of this reply, every server has at least begun to start.
      const onReply = (): Step => {
        held = next;
        return release([]);
      };
      return { send: [rpc.call('mcpServerStatus/list', { threadId, detail: 'toolsAndAuthOnly' }, onReply)] };
    },
  };
}
