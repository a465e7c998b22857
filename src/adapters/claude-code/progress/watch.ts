import type { Failure, TurnRequest, VendorEvent } from '../../../sdk/index.js';
import type { Message } from '../messages.js';

/** The first rejection may be of a token that Claude Code then renews. */
const MAX_REJECTIONS = 3;

/** Finds what Claude Code would go on with in vain: a dead key, and a subagent that `--max-turns` does not reach. */
export function watchForWaste({ maxTurns }: TurnRequest): (message: Message) => Failure | undefined {
  const repliesByAgent = new Map<string, Set<string | undefined>>();
  let rejections = 0;
  return (message) => {
    if (message.type === 'system' && message.subtype === 'api_retry') {
      rejections = message.error === 'authentication_failed' ? rejections + 1 : 0;
      if (rejections < MAX_REJECTIONS) return undefined;
      const status = message.error_status ? ` (HTTP ${message.error_status})` : '';
      return { code: 'auth', message: `The credential was rejected ${rejections} times in a row${status}.` };
    }
    if (message.type !== 'assistant') return undefined;
    rejections = 0;
    const agent = message.parent_tool_use_id;
    if (!agent || !maxTurns) return undefined;
    const replies = (repliesByAgent.get(agent) ?? new Set()).add(message.message.id);
    repliesByAgent.set(agent, replies);
    if (replies.size <= maxTurns) return undefined;
    return { code: 'max_turns', message: `A subagent passed the maximum number of turns (${maxTurns}).` };
  };
}

/** What costs money or will not happen, though the turn looks clean. */
export function warningsIn(message: Message): VendorEvent[] {
  const warning = (text: string): VendorEvent[] => [{ type: 'warning', message: text }];
  if (message.type === 'rate_limit_event' && message.rate_limit_info.isUsingOverage)
    return warning("The subscription's limit is reached, and this turn is billed as extra usage.");
  if (message.type === 'system' && message.subtype === 'session_writes_lost')
    return warning('The disk was full, so Claude Code could not save all of its conversation or settings.');
  if (message.type === 'assistant' && message.message.content.some(({ name }) => name === 'CronCreate'))
    return warning('The model asked to schedule a prompt (CronCreate). The turn does not wait for it.');
  return [];
}
