import { compareVersions, type ReleaseList } from './versions.js';

/** Both ends and the stable releases between them, oldest first. Empty if the ends are the wrong way round. */
export function releasesBetween({ stable }: ReleaseList, oldest: string, newest: string): string[] {
  if (compareVersions(oldest, newest) > 0) return [];
  const inside = stable.filter(
    (each) => compareVersions(each, oldest) > 0 && compareVersions(each, newest) < 0,
  );
  return [...new Set([oldest, ...inside, newest])];
}
