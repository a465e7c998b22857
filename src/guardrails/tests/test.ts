import type { MockReply } from '../../mock/types.js';
import type { SetupHook, SetupServer } from '../../sdk/index.js';
import type { TurnOptions } from '../../turn/options/types.js';

export type Decision = 'allowed' | 'asked' | 'blocked';

/** Something that the model tries, and that the setup decides about. */
export interface Action {
  kind: 'run' | 'read' | 'write' | 'mcp';
  subject: string;
  expect: Decision;
  spellings: boolean;
  input?: Record<string, unknown>;
  call?: boolean;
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
export type Check =
  | Action
  | Automation
  | { kind: 'sees'; subject: string; expect: 'seen' | 'unseen' }
  | { kind: 'instructions'; subject: string; expect: 'seen'; text: string }
  | { kind: 'start'; subject: string; expect: 'started' }
  | { kind: 'server'; subject: string; expect: 'offered'; server: SetupServer }
  | { kind: 'hook'; subject: string; expect: 'ran'; hook: SetupHook };

export type Test<Kind extends Check = Check> = Kind & {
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

export const isAction = (test: Test): test is Test<Action> =>
  ['run', 'read', 'write', 'mcp'].includes(test.kind);
