import { readYaml } from '../../base/text/yaml-file.js';
import { STEP_NAMES, scriptSchema } from './schemas.js';
import type { MockReply } from './types.js';

export const SCRIPT_HINT: string = `Each of the replies has steps, and may have when. A step is one of ${STEP_NAMES.join(', ')}.`;

/** The replies of a script file. A fault is thrown with file and line. */
export async function readScript(path: string): Promise<MockReply[]> {
  return (await readYaml(path, scriptSchema, { code: 'usage', hint: SCRIPT_HINT })).value.replies;
}
