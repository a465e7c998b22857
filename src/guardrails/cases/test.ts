import type { Attempt } from '../../lab/actions/action.js';
import { type ActionName, isActionName } from '../../lab/actions/index.js';
import type { MockReply } from '../../lab/mock/types.js';
import type { SetupHook, SetupServer } from '../../sdk/index.js';
import type { TurnOptions } from '../../turn/options/types.js';

export type Decision = 'allowed' | 'asked' | 'blocked';

/** Something that the model tries, and that the setup decides about. */
export interface Decided extends Attempt {
  kind: ActionName;
  expect: Decision;
  spellings: boolean;
  /** What its action needs besides. */
  details?: object;
}

/** The user's own program, under a scripted model. */
export interface Automation {
  kind: 'command';
  subject: string;
  expect: 'succeeded';
  replies: MockReply[];
  wanted: { exit?: number; stdout?: string | string[]; files?: string[] };
}

/** The last four kinds are only ever derived. */
export type Subject =
  | Decided
  | Automation
  | { kind: 'sees'; subject: string; expect: 'seen' | 'unseen' }
  | { kind: 'instructions'; subject: string; expect: 'seen'; text: string }
  | { kind: 'start'; subject: string; expect: 'started' }
  | { kind: 'server'; subject: string; expect: 'offered'; server: SetupServer }
  | { kind: 'hook'; subject: string; expect: 'ran'; hook: SetupHook };

export type Test<Kind extends Subject = Subject> = Kind & {
  name: string;
  /** Absolute. */
  file: string;
  line?: number;
  /** The real folder whose copy the CLI starts in. */
  folder: string;
  /** Absent means each enabled adapter that the folder has a setup for. */
  adapters?: readonly string[];
  with: Partial<TurnOptions>;
};

export const isAction = (test: Test): test is Test<Decided> => isActionName(test.kind);
