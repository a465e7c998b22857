import { join } from 'node:path';
import { parse } from 'yaml';
import { root } from '../../scripts/lib/project.js';
import { HARN } from './world.js';

/** Runs the steps of an example workflow's job that call harn, for `acme`. The summary goes to summary.md. */
export function runRecipe(world, file, job, variables) {
  world.program('harn', `#!/bin/sh\nexec node '${HARN}' "$@"`);
  const { steps } = parse(world.read(join(root, 'examples', 'github-actions', file))).jobs[job];
  const usual = steps.filter((step) => !step.if?.includes('failure()'));
  const script = usual.flatMap(({ run }) => (/^harn /m.test(run) ? run : [])).join('\n');
  const env = {
    ADAPTER: 'acme',
    GITHUB_STEP_SUMMARY: world.path('summary.md'),
    RUNNER_TEMP: world.folder,
    ...variables,
  };
  return world.run('bash', ['-eo', 'pipefail', '-c', script], { env });
}
