import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { valueAt } from '../../base/text/json-object.js';
import { inputFor } from './relay-input.js';
import type { Relay, ServerState } from './testbed.js';

const START_MS = 5000;
const LIST_MS = 30_000;

const answerSchema = z.object({
  to: z.string(),
  error: z
    .object({ message: z.string().catch('') })
    .optional()
    .catch(undefined),
  result: z
    .object({
      capabilities: z.record(z.string(), z.unknown()).optional(),
      tools: z.array(z.looseObject({ name: z.string() })).optional(),
      nextCursor: z.unknown().optional(),
    })
    .optional()
    .catch(undefined),
});

/** Reads the files that a relay keeps in its folder. `onListed` gets the tools as the server wrote them. */
export function watchRelay(folder: string, onListed: (tools: object[]) => void): Omit<Relay, 'name'> {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const read = (name: string): string => (has(name) ? readFileSync(join(folder, name), 'utf8') : '');
  const without = (state: ServerState['state'], reason: string): ServerState => ({
    state,
    reason,
    tools: [],
  });

  function soFar(): ServerState | undefined {
    const [variable] = read('variable').split('\n');
    if (variable)
      return without('needs a variable', `Its address needs ${variable}, which harn does not pass on.`);
    if (has('login')) return without('wants a login', 'It wants a login, and harn uses none.');
    const answers = read('answers')
      .split('\n')
      .slice(0, -1)
      .map((line) => answerSchema.parse(JSON.parse(line)));
    const pages = answers.filter(({ to }) => to === 'tools/list');
    const listed = [
      ...new Map(
        pages.flatMap(({ result }) => result?.tools ?? []).map((tool) => [tool.name, tool]),
      ).values(),
    ];
    const isWhole = pages.some(({ result }) => !result?.nextCursor);
    if (isWhole && listed.length > 0) {
      onListed(listed);
      const tools = listed.map((tool) => ({
        name: tool.name,
        isReadOnly: valueAt(tool, ['annotations', 'readOnlyHint']) === true,
        input: Object(inputFor(tool.inputSchema)),
      }));
      return { state: 'offers tools', tools };
    }
    const error = answers.findLast((answer) => answer.error)?.error?.message;
    const offers = answers.find(({ result }) => result?.capabilities)?.result?.capabilities;
    const hasNone = (offers && !offers.tools) || (isWhole && error === undefined);
    if (hasNone && (offers?.resources || offers?.prompts))
      return without('only resources or prompts', 'It offers only resources or prompts.');
    if (hasNone) return without('failed', 'The server lists no tools.');
    if (error !== undefined) return without('failed', `It answered with an error: ${error}`);
    return has('ended') ? without('failed', read('ended').trim()) : undefined;
  }

  let settled: Promise<ServerState> | undefined;
  async function settle(): Promise<ServerState> {
    for (
      const since = Date.now();
      Date.now() - since < (has('started') ? LIST_MS : START_MS);
      await sleep(20)
    ) {
      const state = soFar();
      if (state) return state;
    }
    return without(
      'failed',
      has('started') ? 'The CLI never got a list of its tools.' : 'harn did not see the CLI start it.',
    );
  }

  return {
    settled: () => (settled ??= settle()),
    expectCall(passOn) {
      for (const name of ['called', 'pass']) rmSync(join(folder, name), { force: true });
      if (passOn) writeFileSync(join(folder, 'pass'), '');
    },
    wasCalled: () => has('called'),
  };
}
