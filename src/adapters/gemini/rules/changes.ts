import { join } from 'node:path';
import type { Host, SetupChange } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';

export const SETTINGS = '.gemini/settings.json';
export const POLICIES = '.gemini/policies';

/** `policyPaths` takes the place of each person's own folder, so that is named too. */
export const loadPolicies = ({ cwd }: Host, path = POLICIES): SetupChange => ({
  ...setup.change(join(cwd, SETTINGS), `load ${path}, by naming it in policyPaths`, ({ file, text }) =>
    [path, `~/${POLICIES}`].reduce(
      (now, each) => setup.add({ file, text: now }, ['policyPaths'], each),
      text,
    ),
  ),
  requires: ['Gemini CLI must be started in this folder, and trust it.'],
});
