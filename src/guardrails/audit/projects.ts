import * as z from 'zod';
import { missingPart, readParts } from '../../base/shards.js';
import { type AuditReport, reports } from './schemas.js';

/** One project's report, with its name on all that would not say whose it is among others. */
export const namedFor = (project: string, report: AuditReport): AuditReport => ({
  ...report,
  notices: report.notices.map((notice) => ({ ...notice, message: `In ${project}: ${notice.message}` })),
  unusedAccepts: report.unusedAccepts.map((id) => `${project}: ${id}`),
});

/** Several reports as one. The order is that of `projects`, however they were split among the reports. */
export function joinAudits(parts: readonly AuditReport[], projects: readonly string[]): AuditReport {
  const inOrder = <Entry extends { project: string }>(entries: Entry[]): Entry[] =>
    entries.sort((a, b) => projects.indexOf(a.project) - projects.indexOf(b.project));
  const distinct = <Entry>(entries: Entry[]): Entry[] => {
    const texts = [...new Set(entries.map((entry) => JSON.stringify(entry)))];
    return (projects.length > 1 ? texts.sort() : texts).map((text) => JSON.parse(text));
  };
  const since = inOrder(parts.flatMap((part) => part.since ?? []));
  const times = parts.map(({ generatedAt }) => generatedAt).sort();
  return {
    generatedAt: times.at(-1) ?? new Date().toISOString(),
    ok: parts.every(({ ok }) => ok),
    results: inOrder(parts.flatMap((part) => part.results)),
    everyday: inOrder(parts.flatMap((part) => part.everyday)),
    ...(since.length > 0 && { since }),
    // The schema gives the keys one order, so that a report sorts alike before and after it was saved.
    notices: distinct(reports.audit.shape.notices.parse(parts.flatMap((part) => part.notices))),
    untried: distinct(reports.audit.shape.untried.parse(parts.flatMap((part) => part.untried))),
    unusedAccepts: distinct(parts.flatMap((part) => part.unusedAccepts)),
    assumed: distinct(parts.flatMap((part) => part.assumed)),
    durationMs: parts.reduce((sum, { durationMs }) => sum + durationMs, 0),
  };
}

const partSchema = reports.audit.extend({ kind: z.literal('audit') }).transform((report) => {
  const projects = [...new Set(report.results.map(({ project }) => project))];
  return { ...report, shard: report.shard ?? { index: 1, count: 1, projects, harnVersion: '', flags: '' } };
});

/** Joins the parts that `--shard` made into the report that one run would have given. A whole report is its only part. */
export async function mergeAudits(files: readonly string[]): Promise<AuditReport> {
  const parts = await readParts(files, {
    schema: partSchema,
    names: ['an audit', 'audits'],
    command: 'harn audit <folder>...',
    planOf: ({ shard }) => ({
      'version of harn': shard.harnVersion,
      folders: shard.projects,
      flags: shard.flags,
    }),
    hint: 'Give every part the same harn, folders and flags.',
  });
  const { shard } = parts[0];
  const joined = joinAudits(parts, shard.projects);
  for (const [at, name] of shard.projects.entries())
    if (!joined.results.some(({ project }) => project === name)) throw missingPart(name, at, shard);
  return joined;
}
