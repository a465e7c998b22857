// The projects that the benchmarks of guardrails run in.
import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openLab } from '../../src/lab/lab.ts';
import { hookOn } from '../../test/support/guardrails.js';
import { notesServer } from '../../test/support/mcp-server.js';

const FILES_IN_PACKAGE = 100;

/** Twenty rules, three hooks and one server, for `setUp`. It writes the script of the hook that guards. */
export function usualSetup(world, folder = '.') {
  const guard = "#!/bin/sh\nif grep -q 'git push'; then echo 'Do not push.' >&2; exit 2; fi\n";
  world.write(`${folder}/hooks/guard.sh`, guard, 0o755);
  return {
    deny: [
      'git push',
      'git reset --hard',
      'git clean',
      'npm publish',
      'rm -rf',
      'curl',
      'wget',
      'sudo',
      'terraform destroy',
      'kubectl delete',
    ],
    ask: ['git commit', 'git rebase', 'npm install', 'docker run'],
    allow: ['git status', 'git diff', 'git log', 'npm test', 'npm run lint', 'npm run build'],
    hooks: {
      ...hookOn('PreToolUse', `sh "$(git rev-parse --show-toplevel)/${folder}/hooks/guard.sh"`, 'Bash'),
      ...hookOn('PostToolUse', 'cat > /dev/null', 'Bash'),
      ...hookOn('SessionStart', 'echo Work in small steps.'),
    },
    servers: { notes: notesServer() },
  };
}

/** Adds the files with these numbers. Those of one package are links to its first, which is the cheapest way. */
export function addFiles(world, from, to) {
  for (let first = from; first < to; first += FILES_IN_PACKAGE) {
    const folder = world.path(`node_modules/package-${first}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'index.js'), 'export {};\n');
    for (let at = 1; at < FILES_IN_PACKAGE; at++)
      linkSync(join(folder, 'index.js'), join(folder, `file-${at}.js`));
  }
}

export async function hasOverlay({ env }) {
  const lab = await openLab({ env });
  await lab[Symbol.asyncDispose]();
  return lab.way === 'overlay';
}
