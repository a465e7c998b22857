import type { Host, Invocation, Refusal, TurnRequest } from '../../../sdk/index.js';
import { askEarlierSpend } from '../progress/meter.js';
import { accessSettings } from './hermetic.js';
import { hasHistory } from './history.js';
import { refuseVendorArgs } from './vendor-args.js';

/** Adds what the turn is given and how its conversation is kept. Long texts and secrets go in private files. */
export function withOptions(base: Invocation, request: TurnRequest, host: Host): Invocation | Refusal {
  const { instructions, systemPrompt, mcpServers, hermetic, vendorArgs = [] } = request;
  const refusal = refuseVendorArgs(request, host);
  if (refusal) return refusal;
  if (request.continue && !hasHistory(host)) {
    return {
      refusal: `Claude Code has no conversation to continue in ${request.cwd}.`,
      hint: 'Leave out --continue to start one, or name one with --resume.',
    };
  }

  // A wake-up cannot fire once the turn is over, so a model that counts on one leaves its work undone.
  const args = [...base.args, '--disallowed-tools=ScheduleWakeup'];
  const files = { ...base.files };
  const addFile = (flag: string, name: string, content: string): void => {
    files[name] = content;
    args.push(flag, `{file:${name}}`);
  };
  if (instructions) addFile('--append-system-prompt-file', 'instructions.txt', instructions);
  if (systemPrompt) addFile('--system-prompt-file', 'system-prompt.txt', systemPrompt);
  // Otherwise a resumed conversation keeps the system prompt of its first turn (2.1.358).
  if ((instructions || systemPrompt) && (request.resume || request.continue))
    args.push('--system-prompt-snapshot', 'off');
  if (mcpServers) addFile('--mcp-config', 'mcp.json', JSON.stringify({ mcpServers }));
  if (hermetic) {
    args.push('--setting-sources=');
    if (!args.includes('--strict-mcp-config')) args.push('--strict-mcp-config');
    const access = accessSettings(host);
    if (Object.keys(access).length > 0) {
      // A second --settings would replace the first.
      const [, own = '{}'] = args.includes('--settings') ? args.splice(args.indexOf('--settings'), 2) : [];
      addFile('--settings', 'settings.json', JSON.stringify({ ...access, ...JSON.parse(own) }));
    }
  }
  if (request.ephemeral) args.push('--no-session-persistence');
  if (request.continue) args.push('--continue');
  if (request.fork) args.push('--fork-session');
  if (request.budgetUsd) args.push('--max-budget-usd', String(request.budgetUsd));
  if (request.fallbackModel) args.push('--fallback-model', request.fallbackModel);

  return {
    ...base,
    args: [...args, ...vendorArgs],
    input: typeof base.input === 'string' ? base.input : [...askEarlierSpend(request), ...base.input],
    env: { ...base.env, ...(hermetic && { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' }) },
    ...(Object.keys(files).length > 0 && { files }),
  };
}
