import { resolve } from 'node:path';
import type { Redirect, ToolCall, Usage } from '../sdk/index.js';
import { shellQuote } from '../text/shell-word.js';
import type { MockStep, MockToolCall } from './types.js';

/** A step that calls a tool. */
export interface ToolStep extends Pick<MockToolCall, 'step' | 'target'> {
  /** The vendor's call, for a CLI that works in `folder`, if its adapter describes one. */
  callFor(redirect: Redirect, folder: string): ToolCall | undefined;
}

export function toolStepOf({ run, read, write, mcp }: MockStep): ToolStep | undefined {
  if (run !== undefined) return { step: 'run', target: run, callFor: (redirect) => redirect.shell(run) };
  if (read !== undefined) {
    // A model that has no tool for it reads through the shell.
    const callFor: ToolStep['callFor'] = (redirect, folder) =>
      redirect.read?.(resolve(folder, read)) ?? redirect.shell(`cat ${shellQuote(resolve(folder, read))}`);
    return { step: 'read', target: read, callFor };
  }
  if (write) {
    const { path, content } = write;
    return {
      step: 'write',
      target: path,
      callFor: (redirect, folder) => redirect.write(resolve(folder, path), content),
    };
  }
  if (mcp === undefined) return undefined;
  const { tool, input = {} } = typeof mcp === 'string' ? { tool: mcp } : mcp;
  const [server = '', ...name] = tool.split('/');
  return { step: 'mcp', target: tool, callFor: (redirect) => redirect.mcp?.(server, name.join('/'), input) };
}

/** Splits steps into what one answer of the model holds. Every round but the last ends with a tool call. */
export function roundsOf(steps: readonly MockStep[]): MockStep[][] {
  const rounds: MockStep[][] = [[]];
  for (const step of steps) {
    rounds.at(-1)?.push(step);
    if (toolStepOf(step)) rounds.push([]);
  }
  return rounds;
}

/** The sum of what the steps state. A count that none states is left to the server's default. */
export function usageOf(steps: readonly MockStep[]): Partial<Usage> {
  const sum: Record<string, number> = {};
  for (const [name, count] of steps.flatMap(({ usage = {} }) => Object.entries(usage)))
    if (count !== undefined) sum[name] = (sum[name] ?? 0) + count;
  return sum;
}
