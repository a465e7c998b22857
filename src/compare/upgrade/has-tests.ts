import { HarnError } from '../../base/errors/harn-error.js';
import type { TestOptions } from '../../guardrails/run.js';
import { selectTests } from '../../guardrails/select.js';
import { openProject } from '../../lab/project.js';

/** Whether `harn test` has anything to try. Having no tests is fine, while tests that cannot run must stop an upgrade. */
export async function hasTests(options: TestOptions): Promise<boolean> {
  try {
    await selectTests(await openProject(options, options.root, options.adapters), options);
    return true;
  } catch (error) {
    if (error instanceof HarnError && error.code === 'nothing_tried') return false;
    throw error;
  }
}
