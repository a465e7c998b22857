import { compareVersions, isVersion } from '../../catalog/releases/versions.js';
import { fallsShort, isBelow } from '../checks/dimensions.js';
import type { Observed } from './observe.js';
import type { Cell, HistoryRelease, HistoryReport } from './schemas.js';

export type ObservedRelease = Observed & Pick<HistoryRelease, 'version' | 'publishedAt'>;

/**
 * Gives each cell its status, and each release its changes. An old release may fall short only because the adapter
 * or the scenario was written for a later one. So a shortfall is put down to a release only where both are known to
 * have done better before it: on an earlier release of this history, or on the verified one.
 */
export function judge(
  observed: readonly ObservedRelease[],
  { dimensions, verified }: Pick<HistoryReport, 'dimensions' | 'verified'>,
): HistoryRelease[] {
  const lastChecked = new Map<string, { version: string; level: string }>();
  return observed.map(({ version, publishedAt, problem, cells: seen }) => {
    const isVouchedFor = verified && isVersion(verified) && compareVersions(version, verified) >= 0;
    const cells: Record<string, Cell> = {};
    const changes: HistoryRelease['changes'] = [];
    for (const { name, claim } of problem ? [] : dimensions) {
      const { observed: level, note } = seen[name] ?? {};
      const before = lastChecked.get(name);
      const counts = level !== undefined && (!fallsShort(level, claim) || before || isVouchedFor);
      cells[name] = { status: counts ? level : 'not_checked', observed: level, note };
      if (!counts) continue;
      if (before && before.level !== level) {
        const lost = isBelow(level, before.level);
        changes.push({ dimension: name, since: before.version, from: before.level, to: level, lost });
      }
      lastChecked.set(name, { version, level });
    }
    return { version, publishedAt, problem, cells, changes };
  });
}
