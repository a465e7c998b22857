import { buildIfStale } from '../../scripts/lib/freshness.js';
import { setRunningTest } from './needs.js';
import { cleanUp } from './world.js';

export function mochaGlobalSetup() {
  if (this.isParallelMode()) buildIfStale();
}

export const mochaHooks = {
  beforeEach() {
    setRunningTest(this.currentTest);
  },
  afterEach() {
    setRunningTest(undefined);
    return cleanUp();
  },
};
