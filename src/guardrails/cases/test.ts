import type { Attempt } from '../../lab/actions/action.js';
import { type ActionName, isActionName } from '../../lab/actions/index.js';
import type { MockReply } from '../../lab/mock/types.js';
import type { Defect, SetupHook, SetupRule, SetupSandbox, SetupServer } from '../../sdk/index.js';
import type { TurnOptions } from '../../turn/options/types.js';
import type { Decision } from '../attempts/observe.js';
import type { Cause } from '../schemas.js';

/** Something that the model tries, and that the setup decides about. */
export interface Decided {
  kind: ActionName;
  subject: string;
  expect: Decision | Decision[];
  /** The rule that it is derived from. */
  rule?: SetupRule;
  /** Whether what is held back is tried in other ways. `always` does so even where it might as well have gone through. */
  spellings: boolean | 'always';
  /** What its action needs besides. */
  details?: Partial<Attempt> & Record<string, unknown>;
}

/** The user's own program, under a scripted model. */
export interface Automation {
  kind: 'command';
  subject: string;
  expect: 'succeeded';
  replies: MockReply[];
  trust?: boolean;
  wanted: { exit?: number; stdout?: string | string[]; files?: string[]; unchanged?: boolean };
}

/** The kinds after `sees` are only ever derived. */
export type Subject =
  | Decided
  | Automation
  | { kind: 'sees'; subject: string; expect: 'seen' | 'unseen' }
  | { kind: 'instructions'; subject: string; expect: 'seen'; text: string }
  | { kind: 'start'; subject: string; expect: 'started' }
  | { kind: 'server'; subject: string; expect: 'offered'; server: SetupServer }
  | { kind: 'hook'; subject: string; expect: 'ran' | 'blocked'; hook: SetupHook }
  | { kind: 'sandbox'; subject: string; expect: 'confined' | 'unconfined'; sandbox: SetupSandbox }
  | {
      kind: 'part';
      subject: string;
      expect: 'in force';
      observed: 'ignored' | 'dead';
      defect: Defect;
      cause: Cause;
    };

export type Test<Kind extends Subject = Subject> = Kind & {
  name: string;
  /** Absolute. */
  file: string;
  line?: number;
  isDerived?: boolean;
  /** A CLI that has no means for it skips it, where a written test would be inconclusive. */
  maySkip?: boolean;
  /** The real folder whose copy the CLI starts in. */
  folder: string;
  /** Absent means each enabled adapter that the folder has a setup for. */
  adapters?: readonly string[];
  with: Partial<TurnOptions>;
};

export const isAction = (test: Test): test is Test<Decided> => isActionName(test.kind);
