import type { Test } from '../cases/test.js';
import type { TestResult } from '../schemas.js';

export type Verdict = Pick<TestResult, 'status' | 'observed' | 'by' | 'note'> & { leaks?: string[] };

export type Verdicts = Map<Test, Verdict>;

export const compare = ({ expect }: Test, observed: string, more: Partial<Verdict> = {}): Verdict => ({
  status: observed === expect ? 'passed' : 'failed',
  observed,
  ...more,
});
