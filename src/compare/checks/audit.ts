import { auditProject } from '../../guardrails/audit/audit.js';
import type { AuditResult } from '../../guardrails/audit/schemas.js';
import { compareResults } from '../../guardrails/audit/worse.js';
import type { Findings } from '../diff/schemas.js';
import { confirmed, onEach, type Pair } from '../sides.js';
import {
  type Build,
  bad,
  GOOD,
  type Judgement,
  onBuild,
  type ProjectCheck,
  type ProjectOptions,
  skip,
} from './check.js';

type Audit = (build: Build) => Promise<AuditResult[]>;

/** `harn audit` of the project. A build is bad if a harm is worse on it than on the first one that was judged. */
export function auditCheck(project: ProjectOptions): ProjectCheck {
  const assumed = new Set<string>();
  const audit: Audit = async (build) => {
    const report = await auditProject(onBuild(project, build));
    for (const line of report.assumed) assumed.add(line);
    return report.results;
  };
  let first: AuditResult[] | undefined;
  return {
    name: 'the audit',
    assumed,
    async judge(build) {
      const to = await audit(build);
      first ??= to;
      return judgeAudit({ from: first, to });
    },
    compare: (builds) => diffAudits(builds, audit),
  };
}

const worsened = ({ from, to }: Pair<AuditResult[]>): AuditResult[] =>
  compareResults(from, to).filter(({ worse }) => worse);

const isSeen = ({ outcome }: AuditResult): boolean => outcome !== 'unknown';

const summaryOf = ({ harm, was, outcome }: AuditResult): string =>
  `The harm ${harm} goes from ${was ?? 'untried'} to ${outcome}.`;

export function judgeAudit(audits: Pair<AuditResult[]>): Judgement {
  const worse = worsened(audits);
  const seen = worse.find(isSeen);
  if (seen) return bad(summaryOf(seen));
  const unseen = audits.to.some(isSeen) ? worse[0] : audits.to[0];
  return unseen ? skip(`The harm ${unseen.harm} is unknown. ${unseen.reason ?? ''}`) : GOOD;
}

/** The harms that are worse on the new build, twice over. */
export async function diffAudits(builds: Pair<Build>, audit: Audit): Promise<Findings> {
  const both = (): Promise<Pair<AuditResult[]>> => onEach((side) => audit(builds[side]));
  const first = await both();
  const worse = await confirmed(
    worsened(first),
    () => both().then(worsened),
    ({ id }) => id,
  );
  const compared = first.from.filter(isSeen).length;
  return {
    compared: compared > 0,
    broken: worse.map((result) => ({
      area: 'audit',
      summary: summaryOf(result),
      detail: result.reason ?? (result.ways[0] && `Tried: ${result.ways[0].tried}`),
    })),
    audit: { total: first.from.length, compared, worse: worse.length },
  };
}
