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
  const diff = await seconds('diff', 'codex', '--from', FROM, '--to', TO);
  return [
    {
      name: 'adapter diff, two cached releases of Codex',
      value: diff / rehearsal,
      unit: '×',
      limit: 2.5,
      baseline: `${diff.toFixed(1)} s against ${rehearsal.toFixed(1)} s for one rehearsal`,
    },
  ];
}
