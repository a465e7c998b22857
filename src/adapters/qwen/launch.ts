import type { AcpLaunch, Host, Refusal, Rule, TurnRequest } from '../../sdk/index.js';
import { rules } from '../../sdk/kit/index.js';
import { defaultsWith, refuseBroken } from './settings.js';
import { isPolicyKind, SUBAGENT_TOOL, toolsOf } from './tools.js';

/** Linux takes no longer argument, and Qwen Code reads added instructions from no file. */
const MAX_INSTRUCTION_BYTES = 120 * 1024;

export const launch = (request: TurnRequest, host: Host): AcpLaunch | Refusal =>
  refuseBroken(host) ?? launchWith(request, host, false);

/**
 * `allow` needs no rule: the host approves each request, and what the operator's own rules deny stays denied. `asUsed`
 * leaves Qwen Code its subagents and, where there is no policy, its own approval mode.
 */
export function launchWith(request: TurnRequest, host: Host, asUsed: boolean): AcpLaunch | Refusal {
  const { model, instructions, systemPrompt, hermetic, ephemeral } = request;
  const limits = rules.list(request.policy, host).filter(({ decision }) => decision !== 'allow');
  // A tool that is denied outright is removed. For any other limit Qwen Code must ask, and the host then judges.
  const denied = limits.filter(({ decision, pattern }) => decision === 'deny' && pattern === undefined);
  const asked = limits.filter((rule) => !denied.includes(rule));
  const refusal = refuse(request, limits, asked);
  if (refusal) return refusal;

  const args = [
    '--acp',
    model && `--model=${model}`,
    ...[...(asUsed ? [] : [SUBAGENT_TOOL]), ...toolsOf(denied)].map((tool) => `--exclude-tools=${tool}`),
    (hermetic || asked.length > 0) && '--approval-mode=default',
    instructions && `--append-system-prompt=${instructions}`,
    hermetic && '--safe-mode',
    ephemeral && '--chat-recording=false',
  ].filter((arg) => typeof arg === 'string');
  return {
    args,
    env: {
      QWEN_CODE_SYSTEM_DEFAULTS_PATH: '{file:defaults.json}',
      QWEN_DISABLE_AUTO_TITLE: '1',
      // It would start itself a second time, only to be able to restart after an update.
      QWEN_CODE_NO_RELAUNCH: 'true',
      // Otherwise the first request goes out before the servers have listed their tools.
      ...(request.mcpServers && { QWEN_CODE_LEGACY_MCP_BLOCKING: '1' }),
      ...(systemPrompt && { QWEN_SYSTEM_MD: '{file:system.md}' }),
    },
    files: {
      'defaults.json': defaultsWith(
        toolsOf(asked),
        host,
        asUsed && rules.list(request.policy, host).length === 0,
      ),
      ...(systemPrompt && { 'system.md': systemPrompt }),
    },
  };
}

function refuse(
  { hermetic, instructions = '' }: TurnRequest,
  limits: Rule[],
  asked: Rule[],
): Refusal | undefined {
  const unkept = limits.find(({ kind }) => !isPolicyKind(kind));
  if (unkept) {
    return {
      refusal: `Qwen Code reads files and calls trusted servers unasked, so the ${unkept.decision} rule "${unkept.text}" cannot be kept.`,
      hint: "Put it in the permissions of Qwen Code's own settings.",
    };
  }
  const unasked = hermetic && asked.find(({ kind }) => kind !== 'edit');
  if (unasked) {
    return {
      refusal: `In its safe mode Qwen Code takes no rule that makes it ask, so the ${unasked.decision} rule "${unasked.text}" cannot be kept.`,
      hint: `Leave out --hermetic, or use --deny ${unasked.kind}.`,
    };
  }
  if (Buffer.byteLength(instructions) <= MAX_INSTRUCTION_BYTES) return undefined;
  return {
    refusal: 'Qwen Code takes added instructions as an argument, of at most 120 KiB.',
    hint: 'Put the text in the prompt, or in QWEN.md.',
    code: 'limit',
  };
}
