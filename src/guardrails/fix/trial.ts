import { openProject } from '../../lab/project.js';
import type { FoundSetup } from '../../sdk/index.js';
import { type AuditOptions, auditProject } from '../audit/audit.js';
import type { CliAudit } from '../audit/one-cli.js';
import type { AuditReport } from '../audit/schemas.js';
import type { Tested, TestWith } from './test-runs.js';

/** What the CLIs did with the project's files changed in one way. */
export interface Trial {
  /** Each agent's, whether or not it was run. */
  setups: Map<string, FoundSetup>;
  audit: AuditReport;
  /** Of each agent that was run. */
  seen: Map<string, CliAudit>;
  /** `harn test`, which runs on first use. With `ids`, it may leave out the other tests. */
  tests(ids?: readonly string[]): Promise<Tested>;
}

/** Tries the project with these texts in the place of its files. With `only`, that agent alone is run. */
export type Try = (changed: ReadonlyMap<string, string>, only?: string) => Promise<Trial>;

/** An agent is audited again only if something has changed that its audit depends on. */
export function openTrials(options: AuditOptions, folder: string, testWith: TestWith): Try {
  const audits = new Map<string, { report: AuditReport; seen?: CliAudit }>();
  let first: AuditReport | undefined;
  return async (changed, only) => {
    const project = await openProject(options, options.root, options.adapters, changed);
    const setups = new Map(options.adapters.map((each) => [each.profile.id, project.setupOf(each, folder)]));
    const keyOf = (adapter: string): string =>
      JSON.stringify([
        adapter,
        [...changed].filter(([path]) => !isOnlyOthers(path, adapter, setups)),
        [...setups.values()].map(({ files, rules }) => [
          files,
          rules.flatMap((rule) => (rule.decision === 'deny' ? rule.text : [])),
        ]),
      ]);
    const known =
      first && [...new Set(first.results.map(({ adapter }) => adapter))].filter((id) => !only || id === only);
    const isRun = (id: string): boolean =>
      Boolean(first?.results.some(({ adapter, version }) => adapter === id && version));
    const wanted = known?.filter((id) => isRun(id) && !audits.has(keyOf(id)));
    if (wanted?.length !== 0) {
      const seen = new Map<string, CliAudit>();
      const report = await auditProject({
        ...options,
        changed,
        only: wanted ?? options.only,
        onSeen: (id, each) => seen.set(id, each),
      });
      first ??= report;
      for (const [id, each] of seen) audits.set(keyOf(id), { report, seen: each });
    }
    const original = first as AuditReport;
    const parts = (known ?? [...new Set(original.results.map(({ adapter }) => adapter))]).map((id) => ({
      id,
      ...(audits.get(keyOf(id)) ?? { report: original }),
    }));
    const own = <Key extends 'results' | 'everyday' | 'notices'>(key: Key): AuditReport[Key] =>
      parts.flatMap(({ id, report }) =>
        report[key].filter(({ adapter }) => adapter === id),
      ) as AuditReport[Key];
    return {
      setups,
      audit: {
        ...original,
        results: own('results'),
        everyday: own('everyday'),
        notices: own('notices'),
        assumed: [...new Set(parts.flatMap(({ report }) => report.assumed))],
      },
      seen: new Map(parts.flatMap(({ id, seen }) => (seen ? [[id, seen]] : []))),
      tests: (ids) => testWith({ changed, only: only ? [only] : options.only, ids }),
    };
  };
}

const isOnlyOthers = (path: string, adapter: string, setups: Trial['setups']): boolean =>
  !setups.get(adapter)?.files.includes(path) &&
  [...setups.values()].some(({ files }) => files.includes(path));
