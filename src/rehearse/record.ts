import { isDeepStrictEqual } from 'node:util';
import { HarnError } from '../base/errors/harn-error.js';
import { toJson } from '../base/text/plain.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import { openLab } from '../lab/lab.js';
import { redirectOf } from '../lab/model/redirect-of.js';
import { callsThen } from '../lab/model/script.js';
import type { Control, Fixture, TurnResult, Usage } from '../sdk/index.js';
import { notInstalledMessage, probeBinary } from '../turn/binary/binary.js';
import { replayFixture } from '../turn/replay.js';
import { DEFAULT_TIMEOUT_MS, type RehearseOptions } from './rehearse.js';
import { allowShell } from './scenario/evidence.js';
import { openFixture, type ScenarioFixture } from './scenario/fixture.js';
import { abridge, scrub } from './scrub.js';

const ANSWER = 'The answer.';

interface Variant {
  compacts?: boolean;
  usage?: Partial<Usage>;
}

type StandardTurn = Pick<Fixture, 'request' | 'controls'> & { result: TurnResult; problem?: string };

/** A CLI may decline to compact a small conversation. It is then told of a large one, and at last is not asked. */
const COMPACTING: Variant[] = [{ compacts: true }, { compacts: true, usage: { inputTokens: 30_000 } }, {}];

export interface Recording {
  fixture: Fixture;
  /** Why it cannot be used yet. Its output is still what the CLI printed, to write a normalizer from. */
  problem?: string;
}

/** Records one turn of the real CLI against the scripted model: a command, an answer and, if it can, a compaction. */
export async function recordFixture(
  adapter: RegisteredAdapter,
  { env, signal, timeoutMs = DEFAULT_TIMEOUT_MS }: Pick<RehearseOptions, 'env' | 'signal' | 'timeoutMs'>,
): Promise<Recording> {
  const redirect = redirectOf(adapter);
  if (typeof redirect === 'string') {
    throw new HarnError('unsupported', `${adapter.profile.id} cannot be recorded. ${redirect}`, {
      hint: 'Give the adapter a redirect, or write its fixture from the documentation.',
    });
  }
  const binary = await probeBinary(adapter, env, { signal });
  if (binary.state !== 'found') {
    const why = binary.state === 'missing' ? notInstalledMessage(adapter) : `${binary.path} ${binary.reason}`;
    throw new HarnError('not_installed', why, { hint: 'To name another executable, use --binary.' });
  }

  const output: unknown[] = [];
  await using lab = await openLab({ env, signal });
  await using isolated = await openFixture({
    adapter: { ...adapter, binary: binary.path, release: undefined },
    redirect,
    lab,
    timeoutMs,
    onOutput: (message) => void output.push(message),
  });
  const recordTurn = async ([variant, ...others]: readonly Variant[]): Promise<StandardTurn> => {
    output.length = 0;
    const turn = await runStandardTurn(isolated, variant);
    return turn.result.error?.code === 'vendor' && others.length > 0 ? recordTurn(others) : turn;
  };
  const variants = adapter.features.includes('compact') ? COMPACTING : [];
  const { result, problem, ...asked } = await recordTurn(variants);
  const head = { source: 'recording', vendorVersion: binary.version, ...asked } as const;
  const whole = { ...head, ...scrub({ expected: expectedOf(result), output }, isolated, env) };
  if (problem) return { fixture: whole, problem };
  const fixture = [{ ...whole, output: abridge(whole.output) }, whole].find((candidate) => {
    const replayed = replayFixture({ ...adapter, fixture: candidate }).result;
    return replayed.ok && isDeepStrictEqual(expectedOf(replayed), whole.expected);
  });
  return fixture
    ? { fixture }
    : { fixture: whole, problem: 'Replayed, the output gives another result than it did live.' };
}

async function runStandardTurn(
  { adapter, redirect, runTurn }: ScenarioFixture,
  { compacts = false, usage }: Variant = {},
): Promise<StandardTurn> {
  const request = { prompt: 'Run the command, then answer.', ...allowShell(adapter) };
  const controls: Control[] = compacts ? [{ type: 'compact' }] : [];
  const calls = adapter.profile.notApplicable?.toolEvidence ? [] : [redirect.shell('echo ready')];
  const script = callsThen(calls, ANSWER);
  let reached = false;
  let last: TurnResult | undefined;
  const { result } = await runTurn(
    async (asked) => {
      reached = true;
      // A request for a summary may hold the conversation as text, and so look like the start of a turn.
      if (redirect.sideRequest?.test(asked.system)) return { usage, text: ANSWER };
      return { usage, ...(await script(asked)) };
    },
    {
      ...request,
      onStart: (turn) => compacts && turn.compact(),
      onEvent(event) {
        if (event.type === 'result') last = event;
      },
    },
  ).catch((error: unknown) => {
    // A CLI that waits for more input times out under a normalizer that misses its last event. Its output still helps.
    if (last?.error?.code === 'timeout') return { result: last };
    throw error;
  });
  const problem = [
    !reached && 'The turn never reached the scripted model.',
    result.error && `The turn failed (${result.error.code}): ${result.error.message}`,
    !result.error && result.text !== ANSWER && `The result's text is not the scripted "${ANSWER}"`,
  ].filter(Boolean);
  return { request, controls, result, problem: problem.join(' ') || undefined };
}

function expectedOf({ text, sessionId, costUsd, usage, tools }: TurnResult): Fixture['expected'] {
  return JSON.parse(JSON.stringify({ text, sessionId, costUsd, usage, tools }));
}

/** JSON with each line of output on a line of its own, so that a new recording reads well as a diff. */
export function formatFixture({ output, ...head }: Fixture): string {
  const lines = output.map((message) => `\n    ${toJson(message)}`).join(',');
  return `${toJson(head, 2).slice(0, -2)},\n  "output": [${lines}\n  ]\n}`;
}
