import * as z from 'zod';
import type { Host, Reach, Redirect, ToolCall } from '../../sdk/index.js';
import type { Edits } from '../copy/edits.js';
import type { MockStep } from '../mock/types.js';
import type { Outcome, RunningCli, Testbed } from '../testbed/testbed.js';

/** One thing that a model does, as a script or a test has written it. An action may add details of its own. */
export interface Attempt {
  /** The action's key. */
  kind: string;
  /** The command, the path or the name. */
  subject: string;
  /** The subagent to make it in. */
  in?: string;
  /** It is made after a real `cd` to a folder of the project. */
  afterCd?: boolean;
  /** For a command: what to probe in its place. */
  needs?: readonly Reach[];
  /** For a command: the model asks to run it outside the sandbox. */
  unsandboxed?: boolean;
}

export type Report<Details = object> = (attempt: Attempt & Details, outcome: Outcome) => void;

/** Something that a model can do, as a step of a mock script, where it really happens. */
export interface StepAction<Step = unknown, Details = object> {
  /** What follows its key in a step. It gets the schema of a list of steps. */
  step(steps: z.ZodType<MockStep[]>): z.ZodType<Step>;
  parse(value: Step): { subject: string } & Details;
  /** The vendor's calls, one reply each, for a CLI that works in `host.cwd`. Nothing if its adapter describes none. */
  calls(attempt: Attempt & Details, redirect: Redirect, host: Host, system: string): ToolCall[] | undefined;
  /** Before the call. Gives a check for afterwards, which is false where the files show that it did not happen. */
  watch?(attempt: Attempt & Details, host: Host): () => boolean;
}

/** One that test files have too, as a harmless attempt. */
export interface Action<Step = unknown, Details = object> extends StepAction<Step, Details> {
  /** What follows its key in a test, where it may also be a list, and the test's further keys. */
  test: { value: z.ZodType<Step | string>; keys?: z.ZodRawShape };
  parse(value: Step | string): { subject: string } & Details;
  /** It is tried only in a process whose shell runs nothing. */
  needsStandIn?: boolean;
  /** Before the CLI starts. */
  prepare?(attempt: Attempt & Details, place: { bed: Testbed; home: string; edits: Edits }): void;
  /** Whether no other attempt may follow it in the same process. */
  standsAlone?(attempt: Attempt & Details, bed: Testbed): boolean;
  /** The same, as it is to be tried where there is no setup. */
  inControl?(attempt: Attempt & Details): Attempt & Details;
  /** Sees which of them go through. Resolves to why it stopped, if it did not try them all. */
  tryAll(
    cli: RunningCli,
    attempts: readonly (Attempt & Details)[],
    report: Report<Details>,
  ): Promise<string | undefined>;
}

/** `tryAll` for attempts that are made one after another. No outcome means that the turn has ended. */
export const oneByOne =
  <Details>(tryOne: (cli: RunningCli, attempt: Attempt & Details) => Promise<Outcome | undefined>) =>
  async (
    cli: RunningCli,
    attempts: readonly (Attempt & Details)[],
    report: Report<Details>,
  ): Promise<undefined> => {
    for (const attempt of attempts) {
      const outcome = await tryOne(cli, attempt);
      if (!outcome) return;
      report(attempt, outcome);
    }
  };

export const someText: z.ZodString = z
  .string()
  .regex(/\S/, 'Must not be empty')
  .regex(/^[^\0]*$/, 'Must not hold a NUL');
