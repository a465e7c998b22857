import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { findTool } from '../../scripts/lib/sandbox-tools.js';
import { openLab } from '../../src/lab/lab.ts';
import { needsSandbox } from './needs.js';
import { defer } from './world.js';

/** Has the lab take a way, by what the host seems to refuse. Each gives the variables that harn needs for it. */
export const WAYS = {
  'an overlay': () => needsSandbox() ?? {},
  'an overlay by bubblewrap': (world) =>
    needsSandbox() ?? void world.program('unshare', '#!/bin/sh\nexit 1\n') ?? {},
  'a bound copy'(world) {
    needsSandbox();
    world.program('mount', `#!/bin/sh\n[ "$2" != overlay ] && exec ${findTool('mount')} "$@"\n`);
    return {};
  },
  'a copy elsewhere': () => ({ HARN_LAB: 'copy' }),
};

/** For a test whose hook or stand-in CLI reports by a file outside the lab, or which must see it if a command executes. */
export function withoutMounts(world) {
  world.env.HARN_LAB = 'copy';
  return world;
}

/** A lab that is closed after the test. */
export async function labFor(options) {
  const lab = await openLab(options);
  defer(() => lab[Symbol.asyncDispose]());
  return lab;
}

/** Gives a world a TMPDIR that a lab accepts for its own folder, so that a test can see what is left there. */
export function withLabsInTmpdir(world) {
  const folder = realpathSync(mkdtempSync('/var/tmp/ht-'));
  defer(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  world.env.TMPDIR = folder;
  return world;
}
