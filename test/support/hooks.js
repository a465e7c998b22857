import { buildIfStale } from '../../scripts/lib/freshness.js';
import { tierOf } from '../../scripts/lib/tiers.js';
import { setRunningTest } from './needs.js';
import { forbidProcesses } from './no-processes.js';
import { cleanUp } from './world.js';

export function mochaGlobalSetup() {
  if (this.isParallelMode()) buildIfStale();
}

let allowProcesses;

export const mochaHooks = {
  beforeEach() {
    setRunningTest(this.currentTest);
    allowProcesses = tierOf(this.currentTest.file) === 'unit' ? forbidProcesses() : undefined;
  },
  async afterEach() {
    setRunningTest(undefined);
    const tried = allowProcesses?.() ?? [];
    await cleanUp();
    // The code under test may have caught the refusal.
    if (tried.length > 0) throw new Error(`A unit test tried to start ${tried.join(', ')}.`);
  },
};
