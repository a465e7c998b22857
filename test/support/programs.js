import { join } from 'node:path';
import { needsVendors } from './needs.js';

/**
 * Puts a wrapper around a real CLI ahead of it on the PATH, and returns its path. Each spoiler is a function that
 * runs inside the wrapper: `args` maps argv, and `input` and `output` map a line of stdin or stdout (`''` drops it).
 */
export function wrapReal(
  world,
  name,
  { args = (same) => same, input = (same) => same, output = (same) => same },
) {
  return world.program(
    name,
    `const { createInterface } = require('node:readline');
    const real = ${JSON.stringify(join(needsVendors(), name))};
    const child = require('node:child_process').spawn(real, (${args})(process.argv.slice(2)), { stdio: ['pipe', 'pipe', 2] });
    const relay = (from, to, map) => createInterface({ input: from }).on('line', (line) => {
      const mapped = map(line);
      if (mapped) to.write(mapped + '\\n');
    });
    child.stdin.on('error', () => {});
    relay(process.stdin, child.stdin, ${input}).on('close', () => child.stdin.end());
    relay(child.stdout, process.stdout, ${output});
    child.on('close', (code) => process.stdout.write('', () => process.exit(code ?? 1)));`,
  );
}

/** A CLI that only knows its version. Any other call is logged to `calls` in the project, and fails. */
export function versionOnly(world, name, printed) {
  return world.program(
    name,
    `#!/bin/sh\n[ "$1" = --version ] && { echo '${printed}'; exit 0; }\necho "$@" >> '${world.path('calls')}'\nexit 1\n`,
  );
}
