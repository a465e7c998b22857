import { setTimeout as sleep } from 'node:timers/promises';
import { isObject } from '../../base/text/json-object.js';
import type { ToolCall, Usage } from '../../sdk/index.js';
import type { Reply } from '../model/script.js';
import { type RunningStep, type StepContext, startStep } from './calls.js';
import { fitSchema } from './json-answer.js';
import { attemptOf, failureOf, usageOf } from './steps.js';
import type { MockStep } from './types.js';

/** What the model sends for the steps of one round. */
export type RoundAnswer =
  | { problem: string }
  | { failure: Reply }
  | { text: string | string[]; usage: Partial<Usage>; call?: ToolCall; running?: RunningStep };

export async function answerRound(round: readonly MockStep[], context: StepContext): Promise<RoundAnswer> {
  const { adapter, redirect, request } = context;
  for (const { delay } of round) if (delay) await sleep(delay, undefined, { ref: false });
  const last = round.at(-1) ?? {};
  if (last.error) return { failure: failureOf(last.error) };
  const text = round.flatMap(({ say }) => say ?? []).map((said, at) => (at > 0 ? `\n${said}` : said));
  const usage = usageOf(round);
  const schemas = request.wire.schemas(request.body);
  const schemaOf = (call?: ToolCall) =>
    schemas.find(({ tool, name }) => (call ? tool && name === call.name : !tool));

  if (last.json) {
    const asCall = redirect.structured?.(last.json);
    const call = request.tools.some(({ name }) => name === asCall?.name) ? asCall : undefined;
    const { value, fault } = await fitSchema(last.json, schemaOf(call));
    if (fault) return { problem: `A json step breaks the schema that ${adapter} sent: ${fault}.` };
    return call ? { text, call, usage } : { text: JSON.stringify(value), usage };
  }
  const attempt = attemptOf(last);
  if (!attempt) return { text: text.length > 0 ? text : 'Done.', usage };

  // The service holds the input of a strict tool to its schema, so a program need not check it.
  const strict = last.tool && schemaOf({ input: {}, ...last.tool });
  const { input = {} } = last.tool ?? {};
  const fitted = strict?.strict && isObject(input) ? await fitSchema(input, strict) : undefined;
  if (fitted?.fault)
    return { problem: `The input for the tool ${attempt.subject} breaks its schema: ${fitted.fault}.` };
  const running = startStep(last, { ...attempt, ...(fitted && { input: fitted.value }) }, context);
  return typeof running === 'string' ? { problem: running } : { text, usage, call: running.first, running };
}
