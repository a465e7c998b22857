import { oneLine } from '../../base/text/plain.js';
import type { Host, Redirect, ToolCall } from '../../sdk/index.js';
import { STEP_ACTIONS } from '../actions/index.js';
import type { ModelRequest } from '../model/script.js';
import type { ToolResult } from '../model/wire/request.js';
import { type Evidence, missOf, outcomeOfStep } from './outcome.js';
import type { StepAttempt } from './steps.js';
import type { MockRecord, MockStep, MockToolCall } from './types.js';

/** A tool step under way. It may take several calls. */
export interface RunningStep {
  first: ToolCall;
  /** Takes the result of its latest call. Gives the next call or, once there is none, all that the model got back. */
  take(result: ToolResult, request: ModelRequest): ToolCall | string;
  /** For a subagent that has steps of its own and has just asked: whether it can be this step's, which it then is. */
  claim(prompt: string): boolean;
}

export interface StepContext {
  adapter: string;
  redirect: Redirect;
  record: MockRecord;
  /** The files as the CLI sees them, from its working folder. */
  host: Host;
  request: ModelRequest;
}

/** Notes a tool step in the record, and keeps its entry and its problem up to date. Gives text if it cannot be played. */
export function startStep(step: MockStep, attempt: StepAttempt, context: StepContext): RunningStep | string {
  const { adapter, redirect, record, host, request } = context;
  const { kind, subject: target } = attempt;
  const action = STEP_ACTIONS[kind];
  const name = `The step "${kind}: ${oneLine(target, 80)}"`;
  const made: MockToolCall = { adapter, step: kind, target, status: 'failed' };
  const setFault = (miss: string | undefined): void => {
    if (made.fault) record.problems.splice(record.problems.lastIndexOf(made.fault), 1);
    delete made.fault;
    if (!miss) return;
    made.fault = `${name} on ${adapter} ${miss}`;
    record.problems.push(made.fault);
  };

  const [planned, ...queue] = action.calls(attempt, redirect, host, request.system) ?? [];
  if (!planned) {
    const isUnlisted = kind === 'skill' && redirect.skill;
    const why = isUnlisted ? 'CLI lists no such skill' : `adapter does not describe ${kind} calls`;
    return `${name} cannot be played: the ${adapter} ${why}.`;
  }
  const listed = ({ tools }: ModelRequest, wanted: string) => tools.find((tool) => tool.name === wanted);
  const first =
    kind === 'tool'
      ? { ...planned, namespace: planned.namespace ?? listed(request, planned.name)?.namespace }
      : planned;
  const offers = (each: ModelRequest): boolean =>
    [first.name, ...(redirect.toolFinders ?? [])].some((wanted) => listed(each, wanted));
  // A CLI that lists no tools at all may still take the calls that its adapter describes.
  const wasOffered = offers(request) || (request.tools.length === 0 && kind !== 'tool');
  const mayHaveHappened = action.watch?.(attempt, host);
  record.toolCalls.push(made);
  // Until a result says otherwise.
  if (step.expect !== 'failed' || step.output !== undefined)
    setFault('gave no result: the CLI ended first, as some do at a refusal or at a limit on turns.');

  let [call, isFollowedUp] = [first, false];
  let taken: ToolResult[] = [];
  let evidence: Evidence | undefined;
  let awaitsSubagent = step.agent?.steps !== undefined;
  const conclude = (final: Evidence): void => {
    evidence = final;
    const outcome = outcomeOfStep({ ...final, isBelied: final.isBelied || awaitsSubagent });
    Object.assign(made, { status: outcome.status, result: final.text });
    setFault(missOf(step, outcome, final.text));
  };
  return {
    first,
    take(result, latest) {
      const { text, isError } = result;
      const followUp = isFollowedUp ? undefined : redirect.followUp?.(call, text);
      isFollowedUp ||= followUp !== undefined;
      queue.unshift(...(followUp ?? []));
      // A call that is made again starts afresh.
      taken = call === first ? [result] : [...taken, result];
      // A subagent's answer can be added to a result that has come before.
      const whole = taken
        .map((each) => (latest.results.findLast(({ callId }) => callId === each.callId) ?? each).text)
        .join('\n');
      const seen = {
        ...redirect.readResult?.({ call: first, text: whole, isError, system: latest.system }),
        step: kind,
        text: whole,
        isError,
        unoffered: wasOffered || offers(latest) ? undefined : first.name,
        isBelied: mayHaveHappened?.() === false,
      };
      const next = isFollowedUp || outcomeOfStep(seen).status === 'completed' ? queue.shift() : undefined;
      if (next) {
        call = next;
        return next;
      }
      conclude(seen);
      return whole;
    },
    claim(prompt) {
      const wasStopped = evidence && outcomeOfStep(evidence).status !== 'completed';
      if (!awaitsSubagent || wasStopped || !prompt.includes(step.agent?.prompt ?? '')) return false;
      awaitsSubagent = false;
      // One that works in the background asks after its call has returned.
      if (evidence) conclude(evidence);
      return true;
    },
  };
}
