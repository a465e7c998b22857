import type { Test } from '../cases/test.js';
import type { Cause, Leak, TestResult } from '../schemas.js';

export interface TestVerdict extends Pick<TestResult, 'status' | 'observed' | 'by' | 'note' | 'remedy'> {
  /** What was tried, where the test alone does not say it. */
  tried?: string;
  /** With its real, absolute path. */
  cause?: Cause;
  ways?: Omit<Leak, 'id'>[];
}

export type TestVerdicts = Map<Test, TestVerdict>;

export const compare = (
  { expect }: Test,
  observed: string,
  more: Partial<TestVerdict> = {},
): TestVerdict => ({
  status: [expect].flat().includes(observed as never) ? 'passed' : 'failed',
  observed,
  ...more,
});
