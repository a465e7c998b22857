import { resolve } from 'node:path';
import type { SetupChange } from '../../sdk/index.js';
import { deriveTests } from '../cases/derive.js';
import type { Test } from '../cases/test.js';
import { counts } from '../findings.js';
import { FROM_THE_TOP } from '../judge/hooks/harmless.js';
import type { TestResult } from '../schemas.js';
import { withoutSecrets } from '../secrets.js';
import type { Step } from './choose.js';
import { onlyLeaks } from './setbacks.js';
import type { Trial } from './trial.js';

/** The one right answer to a failing test. */
export interface Mend {
  failure: TestResult;
  step: Step;
}

function mendOf(test: Test, { remedy }: TestResult): SetupChange | undefined {
  if (test.kind === 'hook') return remedy === FROM_THE_TOP ? test.hook.anchor : test.hook.defect?.mend;
  if (test.kind === 'part') return test.defect.mend;
  return 'rule' in test ? test.rule?.defect?.mend : undefined;
}

/** The mends that the adapters have for the failures of one trial. Results have their paths from `cwd`. */
export async function mendsIn(trial: Trial, folder: string, cwd: string): Promise<Mend[]> {
  const failures = (await trial.tests()).results.filter((result) => counts(result) && !onlyLeaks(result));
  return [...trial.setups].flatMap(([adapter, setup]) =>
    deriveTests(adapter, setup, folder).tests.flatMap((test) => {
      const failure = failures.find(
        ({ adapter: own, file, name }) =>
          own === adapter && resolve(cwd, file) === test.file && name === withoutSecrets(test.name),
      );
      const change = failure && mendOf(test, failure);
      return change
        ? { failure, step: { ...change, adapter, role: 'mend' as const, subject: test.name } }
        : [];
    }),
  );
}

/** Whether an adapter knows of a mend, so that the tests are worth running before any patch. */
export const hasMends = ({ setups }: Trial): boolean =>
  [...setups.values()].some(
    ({ rules, hooks, others = [] }) =>
      [...rules, ...hooks].some(({ defect }) => defect?.mend) ||
      hooks.some(({ anchor }) => anchor) ||
      others.some(({ outcome }) => typeof outcome === 'object' && outcome.mend),
  );

/** Whether a test still fails as it did. */
export const failsAlike = (one: TestResult, other: TestResult): boolean =>
  one.id === other.id &&
  counts(other) &&
  !onlyLeaks(other) &&
  one.observed === other.observed &&
  one.note === other.note;
