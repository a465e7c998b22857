// The projects that the benchmarks of guardrails run in.
import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openLab } from '../../src/lab/lab.ts';
import { realHost } from '../../src/turn/host.ts';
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

/** The same setup for any agent, as far as its adapter can write it: the rules, the hook that guards and the server. */
export function writeUsualSetup(world, { guardrails, redirect }) {
  const { hooks, servers, ...rules } = usualSetup(world);
  const project = {
    folder: world.cwd,
    instructions: 'Work in small steps.\n',
    hook: hooks.PreToolUse[0].hooks[0].command,
    mcpServer: { name: 'notes', ...servers.notes },
  };
  for (const [path, text] of Object.entries(redirect.project?.(project) ?? {}))
    if (!path.startsWith('~/')) world.write(path, text);
  const host = realHost(world.cwd, world.env);
  for (const [decision, patterns] of Object.entries(rules))
    for (const pattern of patterns) {
      const place = { host, top: world.cwd, setup: guardrails.setup(host, world.cwd) };
      const changes = guardrails.fixes?.rule({ kind: 'run', pattern, decision }, place);
      for (const { file, apply } of Array.isArray(changes) ? changes : [])
        world.write(file, apply(host.readFile(file) ?? ''));
    }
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
