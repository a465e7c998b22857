import { userInfo } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import { orUndefined } from '../../base/errors/or-undefined.js';
import type { Ask } from './question.js';

/** Where the questions of one leg go. */
export interface ApprovalDesk {
  ask?: Ask;
  /** Numbers the questions in the order of their calls, however long git takes for each. */
  filing: LimitFunction;
  asking: LimitFunction;
  /** Leaves a call without an answer, so that the leg can only end as waiting. */
  park(): void;
  isParked(): boolean;
  /** Resolves at the first `park()`. */
  parked: Promise<void>;
}

export function createApprovalDesk(ask?: Ask): ApprovalDesk {
  let isParked = false;
  let announce: () => void;
  return {
    ask,
    filing: pLimit(1),
    asking: pLimit(1),
    parked: new Promise((resolve) => {
      announce = resolve;
    }),
    park() {
      isParked = true;
      announce();
    },
    isParked: () => isParked,
  };
}

/** The name of the account that harn runs under. A container's user may have none. */
export const accountName = (): string | undefined => orUndefined(() => userInfo().username);
