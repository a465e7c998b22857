import type { Tool } from '../../sdk/index.js';
import type { Exchange } from './exchange.js';

/** Whether the vendor's process has ended with the turn, or stays for another prompt. */
export type ProcessFate = 'ended' | 'kept';

const listOf = (tools: Tool[]): string =>
  `${tools.length === 1 ? 'a call' : `${tools.length} calls`} (${[...new Set(tools.map(({ name }) => name))].join(', ')})`;

/** For any adapter: no call outlives its process in a result, and none is denied or left unfinished in silence. */
export function settleCalls(exchange: Exchange, fate: ProcessFate, succeeded: boolean): void {
  const { tools = [], warnings } = exchange.totals();
  const open = tools.filter(({ status }) => status === 'running');
  if (fate === 'ended') for (const tool of open) exchange.report({ type: 'tool', ...tool, status: 'failed' });
  if (succeeded && open.length > 0) exchange.warn(`The turn ended before ${listOf(open)} had finished.`);

  const denied = tools.filter(({ status }) => status === 'denied');
  const byPolicy = denied.filter(({ deniedBy }) => deniedBy === 'policy');
  if (byPolicy.length > 0) exchange.warn(`This turn's rules denied ${listOf(byPolicy)}.`);
  const others = denied.filter(({ deniedBy }) => deniedBy !== 'policy');
  if (others.length > 0 && !warnings.some((warning) => /\bdenied\b/i.test(warning)))
    exchange.warn(`The CLI denied ${listOf(others)}.`);
}
