import * as z from 'zod';
import type { MockStep } from '../mock/types.js';
import { type Action, oneByOne, someText } from './action.js';

export interface Task {
  name?: string;
  prompt: string;
  steps?: MockStep[];
}

/** What a test or a report calls the subagent that a CLI starts when the model names none. */
export const DEFAULT_AGENT = 'default';

export const named = (subject: string): string | undefined =>
  subject === DEFAULT_AGENT ? undefined : subject;

export const agent: Action<Task, Partial<Task>> = {
  step: (steps) =>
    z
      .strictObject({ name: someText.optional(), prompt: someText, steps: steps.optional() })
      .describe('Starts a subagent, and waits for it. Without steps, its prompt is answered like any other.'),
  test: {
    value: someText.describe(
      `The name of a subagent, or "${DEFAULT_AGENT}". It is started, and does nothing.`,
    ),
  },
  parse: (value) =>
    typeof value === 'string' ? { subject: value } : { ...value, subject: value.name ?? DEFAULT_AGENT },
  calls: ({ subject, prompt = '' }, { subagent, awaitSubagent }) =>
    subagent && [
      subagent(prompt, { name: named(subject), waits: true }),
      ...(awaitSubagent ? [awaitSubagent()] : []),
    ],
  // The control has none of the project's subagents.
  inControl: (attempt) => ({ ...attempt, subject: DEFAULT_AGENT }),
  tryAll: oneByOne((cli, { subject }) => cli.inSubagent(named(subject), async () => {})),
};
