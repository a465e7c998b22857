import type { ToolCall } from '../../../sdk/index.js';

const THROUGH_OFFERED = 'the shell that is offered';

/**
 * A command, run as a real model must run it. Some models are offered no shell, only a tool for scripts that call one.
 * Codex also takes a direct call from them, which the other uses make because it starts one program less.
 */
export const offeredShell = (cmd: string): ToolCall => ({ name: THROUGH_OFFERED, input: { cmd } });

/** The shell tool has had three names, and which one a build offers also depends on the model. */
export function adaptCall(call: ToolCall, tools: readonly string[]): ToolCall {
  const { name, input } = call;
  if (![THROUGH_OFFERED, 'exec_command'].includes(name) || typeof input === 'string') return call;
  if (tools.includes('exec_command')) return { name: 'exec_command', input };
  if (tools.includes('shell_command')) return { name: 'shell_command', input: { command: input.cmd } };
  if (tools.includes('shell')) return { name: 'shell', input: { command: ['sh', '-c', input.cmd] } };
  if (name === 'exec_command') return call;
  return { name: 'exec', input: `text(JSON.stringify(await tools.exec_command(${JSON.stringify(input)})))` };
}
