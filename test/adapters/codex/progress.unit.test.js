import assert from 'node:assert/strict';
import { failureOf } from '../../../src/adapters/codex/failure.ts';

describe('answers and failures on the real Codex', () => {
  it('takes a lack of capacity for a passing failure', () => {
    for (const codexErrorInfo of ['flexUnavailable', 'policyCapacityUnavailable'])
      assert.equal(failureOf({ message: 'No room.', codexErrorInfo }).code, 'upstream');
  });
});
