import { standInReleases } from '../../test/support/stand-in-releases.js';

/** A history that is run again after one new release. The releases themselves note that they were started. */
export default async function measure() {
  const { world, publish, started } = await standInReleases();
  const history = async () => {
    const begun = performance.now();
    const { code, stderr } = await world.harn(['adapter', 'history', 'acme', '--since', '1.0.0']);
    if (code !== 0) throw new Error(stderr);
    return { seconds: ((performance.now() - begun) / 1000).toFixed(1), rehearsed: started() };
  };
  for (const version of ['1.0.0', '1.1.0', '1.2.0']) publish(version);
  const first = await history();
  publish('1.3.0');
  const again = await history();
  if (!again.rehearsed.includes('1.3.0')) throw new Error('The new release was not rehearsed.');
  return [
    {
      name: 'adapter history, rerun with one new release',
      value: again.rehearsed.length,
      unit: 'rehearsed',
      limit: 1,
      baseline: `${again.seconds} s against ${first.seconds} s for the first ${first.rehearsed.length} releases of a stand-in CLI`,
    },
  ];
}
