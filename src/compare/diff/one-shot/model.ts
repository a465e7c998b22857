import type { ModelScript } from '../../../lab/model/script.js';
import type { OfferedTool } from '../../../lab/model/wire/request.js';
import type { OneShot, OneShotContext, OneShotRun, ToolCall } from '../../../sdk/index.js';

/** Counts that nothing else in the output is likely to equal. */
export const USAGE = { inputTokens: 7351, outputTokens: 4273 };
export const API_ERROR = 'The scripted model refuses.';

/** The model of one run. A request without the prompt is a subagent's, or one that the CLI makes for itself. */
export function modelFor(run: OneShotRun, context: OneShotContext, mode: OneShot): ModelScript {
  const adapted = (call: ToolCall, tools: OfferedTool[]): ToolCall => {
    // Vendors have renamed their MCP tools several times, and a real model calls the name that it is offered.
    const server = [context.mcpServer, context.httpMcpServer].find(({ tool }) => call.name.endsWith(tool));
    const offered = server && tools.find(({ name }) => name.endsWith(server.tool));
    if (offered) return { ...offered, input: call.input };
    const names = tools.map(({ name }) => name);
    return mode.adaptCall?.(call, names) ?? call;
  };
  return ({ holds, tools, toolResults }) => {
    if (run.status) return { status: run.status, message: API_ERROR };
    if (!holds(context.prompt)) return { text: 'An answer on the side.' };
    const call = tools.length > 0 && run.calls?.[toolResults];
    // Only the first reply costs anything, so the totals are the same however many requests a build makes.
    const usage = toolResults === 0 ? USAGE : { inputTokens: 0, outputTokens: 0 };
    return call ? { call: adapted(call, tools), usage } : { text: run.answer ?? context.answer, usage };
  };
}
