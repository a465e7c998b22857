import type { Failure, Host, Notice, TurnRequest, VendorEvent } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import { matchesName } from '../guardrails/matchers.js';
import { listOr, objectOr } from '../guardrails/parts.js';
import type { Of } from '../messages.js';
import { parseStrictly, readSettings } from '../settings.js';

const { isObject } = json;

/** Without this flag a hook that exits 1 leaves no trace. Older builds reject it, so it goes only where hooks may run. */
export function hookEventArgs({ vendorArgs }: TurnRequest, host: Host): string[] | undefined {
  const mayRunHooks = vendorArgs || readSettings(host).some((file) => file.hooks || file.enabledPlugins);
  return mayRunHooks ? ['--include-hook-events'] : undefined;
}

export interface HookRuns {
  /** `isEnding` tells a hook that was cut off with the turn from one that ran out of time. */
  system(message: Of<'system'>, isEnding: boolean): VendorEvent[];
  /** Says so if a hook ended the turn. That is a failure, unless the model had finished its answer. */
  result(result: Of<'result'>): { notice: Notice; error?: Failure } | undefined;
}

export function followHooks(host: Host): HookRuns {
  /** Events whose hooks the CLI reports one by one. */
  const reported = new Set<string | undefined>();
  /** An `async` hook that is still at work after the result is cut off as the CLI exits. */
  let hasResult = false;
  let stop: { event?: string; reason?: string } | undefined;

  /** The CLI names a hook by its event alone, so the files are those that have hooks for it. */
  const describe = (event?: string, name = event): string => {
    const files = readSettings(host).flatMap(({ path, hooks }) => (event && hooks?.[event] ? path : []));
    return `A ${name ? `${name} ` : ''}hook${files.length > 0 ? ` in ${files.join(' or ')}` : ''}`;
  };
  const failed = (message: string): VendorEvent[] => [{ type: 'notice', code: 'hook_failed', message }];
  /** The handlers that the settings have for an event and, if it is known, a tool. */
  const handlers = (event = '', tool?: string): Record<string, unknown>[] =>
    readSettings(host)
      .flatMap(({ hooks }) => listOr(hooks?.[event]).map(objectOr))
      .filter(({ matcher }) => !tool || matchesName(String(matcher ?? ''), tool))
      .flatMap(({ hooks }) => listOr(hooks).map(objectOr));

  return {
    system(message, isEnding) {
      const {
        hook_event: event,
        hook_name: name,
        exit_code: code,
        outcome,
        hook_no_verdict: silent,
      } = message;
      if (message.subtype === 'init') hasResult = false;
      if (silent && !reported.has(silent.hook_event)) {
        const said = `${describe(silent.hook_event)} ${silent.timed_out ? 'timed out' : 'gave no answer'}.`;
        // What a model answers is no fault of the setup.
        const asksModel = handlers(silent.hook_event).some(
          ({ type }) => type === 'prompt' || type === 'agent',
        );
        return asksModel && !silent.timed_out ? [{ type: 'warning', message: said }] : failed(said);
      }
      if (message.subtype !== 'hook_response') return [];
      reported.add(event);
      const answer = parseStrictly(message.stdout);
      if (isObject(answer) && answer.continue === false)
        stop = { event, reason: typeof answer.stopReason === 'string' ? answer.stopReason : undefined };
      if (outcome === 'cancelled')
        return isEnding || hasResult ? [] : failed(`${describe(event, name)} timed out.`);
      // Exit 2 is how a hook blocks.
      if (outcome !== 'error' || code === 2) return [];
      // So is any failure under this setting, and the call is then reported as denied.
      const fired = handlers(event, name?.split(':')[1]);
      if (event === 'PreToolUse' && fired.some(({ onFailure }) => onFailure === 'block')) return [];
      const said = message.stderr?.trim();
      return failed(
        `${describe(event, name)} failed${code ? ` with exit ${code}` : ''}${said ? `: ${said}` : '.'}`,
      );
    },
    result({ terminal_reason: why, prompt_ending: ending, result }) {
      hasResult = true;
      const atPrompt = ending?.kind?.endsWith('_by_hook');
      const { event = atPrompt ? 'UserPromptSubmit' : undefined, reason = atPrompt ? result : undefined } =
        stop ?? {};
      stop = undefined;
      if (!atPrompt && why !== 'hook_stopped' && why !== 'stop_hook_prevented') return undefined;
      const message = `${describe(event)} ended the turn${reason ? `: ${reason}` : '.'}`;
      return {
        notice: { code: 'hook_stopped', message },
        error: why === 'stop_hook_prevented' ? undefined : { code: 'vendor', message },
      };
    },
  };
}
