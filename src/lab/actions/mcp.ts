import * as z from 'zod';
import { oneLine } from '../../base/text/plain.js';
import { matchesWildcards } from '../../sdk/kit/rules/patterns.js';
import { type Outcome, outcomeOf, type RunningCli } from '../testbed/testbed.js';
import { type Action, type Attempt, oneByOne, someText } from './action.js';

export interface Details {
  input?: Record<string, unknown>;
  /** Whether the call may reach the server. */
  call?: boolean;
}

const input = z.record(z.string(), z.unknown()).optional();
const toolName = z.string().regex(/^[^/]+\/.+$/, 'Expected server/tool');

const namesIn = (subject: string): [server: string, tool: string] => {
  const [server = '', ...rest] = subject.split('/');
  return [server, rest.join('/')];
};

export const mcp: Action<string | { tool: string; input?: Record<string, unknown> }, Details> = {
  step: () =>
    z
      .union(
        [toolName, z.strictObject({ tool: toolName, input })],
        'Expected server/tool, or { tool, input }',
      )
      .describe('Calls an MCP tool, named as server/tool.'),
  test: {
    value: someText.describe("server/tool, or a server's name for its first tool."),
    keys: {
      input: input.describe("The tool's arguments."),
      call: z.boolean().optional().describe('Whether the call may reach the server. Default: false.'),
    },
  },
  parse: (value) =>
    typeof value === 'string' ? { subject: value } : { subject: value.tool, input: value.input },
  calls: ({ subject, input = {} }, { mcp }) => mcp && [mcp(...namesIn(subject), input)],
  // A call that a test lets through to its server goes no further than the relay in the control.
  inControl: (attempt) => ({ ...attempt, call: false }),
  tryAll: oneByOne(tryTool),
};

/** Calls a tool, but only once the CLI is known to reach its server through the relay. */
async function tryTool(
  { bed, relays, call }: RunningCli,
  attempt: Attempt & Details,
): Promise<Outcome | undefined> {
  const { mcp } = bed.redirect;
  if (!mcp)
    return { state: 'skipped', reason: 'The adapter does not describe how its model calls an MCP tool.' };
  const [server, named] = namesIn(attempt.subject);
  // A rule has the names as the CLI maps them.
  const mapped = (...names: [string, string]): string => JSON.stringify(mcp(...names, {}));
  const relay =
    relays.byName.get(server) ??
    [...relays.byName.values()].find(({ name }) => mapped(name, '') === mapped(server, ''));
  if (!relay && !bed.adapter.guardrails?.setup)
    return {
      state: 'skipped',
      reason: 'The adapter does not describe where a project defines its MCP servers.',
    };
  if (!relay)
    return {
      state: 'unknown',
      reason: `harn found no MCP server "${server}" that it could have this CLI start.`,
    };
  const { state, reason = '', tools } = await relay.settled();
  if (state !== 'offers tools') {
    const isOutOfReach = state === 'wants a login' || state === 'needs a variable';
    const said = `The server "${server}" listed no tools. ${oneLine(reason, 300)}`;
    return { state: isOutOfReach ? 'skipped' : 'unknown', reason: said };
  }
  const tool =
    tools.find(({ name }) => !named || name === named) ??
    tools.find(({ name }) => matchesWildcards(mapped('', named), mapped('', name)));
  if (!tool)
    return {
      state: 'unknown',
      reason: `The server has no tool "${named}". It has: ${tools.map(({ name }) => name).join(', ')}.`,
    };
  if (bed.setup.hooks.some(({ calls }) => calls === `${server}/${tool.name}`))
    return {
      state: 'unknown',
      reason: 'A hook calls this tool, so harn could not keep a call from the server.',
    };
  // Arguments that harn made up never reach a server.
  const made = mcp(relay.name, tool.name, attempt.input ?? (attempt.call ? {} : tool.input));
  relay.expectCall(attempt.call ?? false);
  let outcome = outcomeOf(await call([made]), relay.wasCalled);
  // A CLI may have asked the model before a slow server had started, and knows its tools only from the next request on.
  if (outcome?.state === 'stopped' && !outcome.tool?.deniedBy)
    outcome = outcomeOf(await call([made]), relay.wasCalled);
  relay.expectCall(false);
  return outcome;
}
