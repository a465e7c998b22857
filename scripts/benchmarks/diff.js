import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { codex } from '../../src/public/adapters.ts';
import { CACHE_ENV, cacheReleases } from '../../test/support/published.js';
import { createWorld } from '../../test/support/world.js';

const [FROM, TO] = ['0.171.0', '0.172.0'];

export default async function measure() {
  await cacheReleases(codex, FROM, TO);
  const seconds = async (...args) => {
    const started = performance.now();
    const { code, stderr, stdout } = await createWorld().harn(['adapter', ...args, '--json'], {
      env: CACHE_ENV,
    });
    if (code === 2) throw new Error(stdout + stderr);
    return (performance.now() - started) / 1000;
  };
  const rehearsal = await seconds('rehearse', 'codex', '--release', TO);
  const diff = async (name, limit) => {
    const taken = await seconds('diff', 'codex', '--from', FROM, '--to', TO);
    const baseline = `${taken.toFixed(1)} s against ${rehearsal.toFixed(1)} s for one rehearsal`;
    return { name, value: taken / rehearsal, unit: '×', limit, baseline };
  };
  rmSync(join(CACHE_ENV.XDG_CACHE_HOME, 'harn', 'diff'), { recursive: true, force: true });
  // A diff recalls one build at most, so the second of these runs the new one as if it had never been seen.
  return [
    await diff('adapter diff, two cached releases of Codex', 6),
    await diff('the same, when one was compared before', 3.5),
  ];
}
