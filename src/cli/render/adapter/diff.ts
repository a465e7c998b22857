import { groupBy } from '../../../base/group-by.js';
import { counted } from '../../../base/text/counted.js';
import { lastWords } from '../../../base/text/plain.js';
import { works } from '../../../compare/checks/command-diff.js';
import type { DiffReport } from '../../../compare/diff/schemas.js';
import { toned } from '../../output/lines.js';
import { type Block, type Document, type Item, paragraph, section } from '../../report/document.js';

interface DiffEntry {
  summary: string;
  detail?: string;
  patch?: string;
}

interface DiffView {
  verbose?: boolean;
  /** Where the builds are on this machine, which a pull request has no use for. */
  paths?: boolean;
}

export function diffDocument(report: DiffReport, view: DiffView = {}): Document {
  const { adapter, from, to, broken } = report;
  const paths: Block = {
    type: 'facts',
    rows: view.paths
      ? [
          ['From', from.binary],
          ['To', to.binary],
        ]
      : [],
  };
  const sections = sectionsOf(report, view).map(([text, entries]) =>
    section(
      { text, tone: entries === broken ? 'bad' : undefined },
      { type: 'list', items: entries.map(itemOf) },
    ),
  );
  return {
    title: `${adapter} ${from.binaryVersion ?? '?'} -> ${to.binaryVersion ?? '?'}`,
    summary: conclusionOf(report, view),
    blocks: [paths, ...sections],
  };
}

const itemOf = ({ summary, detail = '', patch }: DiffEntry): Item => ({
  text: summary,
  blocks: [
    paragraph(toned('dim', detail)),
    ...(patch ? [{ type: 'code', language: 'diff', text: patch } as const] : []),
  ],
});

const entry = (summary: string): DiffEntry => ({ summary });

/** The parts of a diff, worst first. */
function sectionsOf(report: DiffReport, { verbose }: DiffView): [title: string, entries: DiffEntry[]][] {
  const { broken, verdicts, appeared, vanished } = report;
  const changes = report.changes.filter(({ area }) => area !== 'oneShot');
  const gained = verdicts
    .filter(({ lost }) => !lost)
    .map(({ dimension, from, to }) => entry(`${dimension} goes from ${from} to ${to}.`));
  const sections = {
    Broken: broken,
    Changed: verbose ? changes : brief(changes),
    Gained: gained,
    'Not compared': notCompared(report, verbose || (!report.ok && broken.length === 0)),
    Assumed: (report.assumed ?? []).map(entry),
    'Vanished from the events': verbose ? byEvent(vanished) : [],
    'Appeared in the events': verbose ? byEvent(appeared) : [],
  };
  return Object.entries<DiffEntry[]>(sections);
}

/** Nearly every release rewords some tools, and those take one line together. */
function brief(changes: DiffReport['changes']): DiffEntry[] {
  const reworded = changes.filter(
    ({ area, summary }) => area === 'tools' && summary.endsWith('described differently.'),
  );
  return changes.flatMap((change) => {
    if (reworded.length < 2 || !reworded.includes(change)) return entry(change.summary);
    const names = reworded.map(({ to }) => to).join(', ');
    return change === reworded[0] ? entry(`These tools are described differently: ${names}.`) : [];
  });
}

function notCompared(
  { from, to, notCompared: rows, oneShot, command }: DiffReport,
  all: boolean,
): DiffEntry[] {
  const undriven =
    from.outcome === 'failed'
      ? [
          {
            summary: `Capabilities, since harn cannot run a turn on ${to.outcome === 'failed' ? 'either' : 'the old'} build.`,
            detail: from.note,
          },
        ]
      : [];
  const byReason = groupBy(rows, ({ reason }) => reason).map(([detail, own]) => ({
    summary: own.map(({ dimension }) => dimension).join(', '),
    detail,
  }));
  const uses = (oneShot?.uses ?? [])
    .filter(
      ({ status }) =>
        status === 'not_compared' || status === 'unsteady' || (all && status === 'failed_before'),
    )
    .map(({ name, detail }) => ({ summary: `${oneShot?.command} ${name}.`, detail }));
  const fails = command && command.from.exitCode !== 0 ? ['It fails on the old build.'] : [];
  const said =
    command && fails.length > 0 && lastWords(command.from.stderr.trim() || command.from.stdout, 300);
  const faults = [...fails, ...(command?.from.faults ?? []), ...(said ? [`It said: ${said}`] : [])];
  return [
    ...undriven,
    ...byReason,
    ...uses,
    ...(faults.length > 0 ? [{ summary: 'Your command.', detail: faults.join(' ') }] : []),
  ];
}

function byEvent(shapes: DiffReport['appeared']): DiffEntry[] {
  return groupBy(shapes, ({ event }) => event).map(([name, own]) => {
    const fields = own.flatMap(({ field }) => field || []);
    return entry(fields.length > 0 ? `${name}: ${byParent(fields).join(', ')}` : `${name} (the whole event)`);
  });
}

/** Writes `a.x` and `a.y` as `a.{x, y}`. */
function byParent(fields: string[]): string[] {
  const parentOf = (field: string): string => field.slice(0, field.lastIndexOf('.') + 1);
  return groupBy(fields, parentOf).map(([parent, own]) => {
    const names = own.map((field) => field.slice(parent.length));
    return parent && names.length > 1 ? `${parent}{${names.join(', ')}}` : parent + names.join(', ');
  });
}

/** The verdict, and what it rests on. */
function conclusionOf(report: DiffReport, { verbose }: DiffView): string {
  const { ok, broken, changes, verdicts, appeared, vanished, from, to, oneShot, tests, audit, command } =
    report;
  if (!ok && broken.length === 0) return 'Nothing was compared.';
  const uses = oneShot?.uses.filter(({ status }) => status === 'kept' || status === 'broken').length;
  const unused = oneShot?.uses.filter(({ status }) => status === 'failed_before').length;
  const compared = [
    from.outcome === 'observed' && to.outcome === 'observed' && 'capabilities',
    uses && `${counted(uses, 'use')} of ${oneShot?.command}`,
    tests && `your tests (${tests.passedBefore} of ${tests.total} passed, and now ${tests.passedAfter})`,
    audit && `the audit (${audit.compared} of ${counted(audit.total, 'harm')})`,
    command && (works(command.from) || broken.some(({ area }) => area === 'command')) && 'your command',
  ].filter((part) => typeof part === 'string');
  const fields = appeared.length + vanished.length;
  const calm = fields + changes.length + verdicts.length > 0 ? 'Nothing broke.' : 'No differences.';
  const hidden = !verbose && (fields > 0 || changes.some(({ patch }) => patch));
  return [
    broken.length > 0 ? `${counted(broken.length, 'thing')} broke.` : calm,
    ...(compared.length > 0 ? [`Compared: ${compared.join(', ')}.`] : []),
    ...(unused ? [`Uses left out, since they do not work on the old build: ${unused}.`] : []),
    ...(hidden ? ['"adapter diff --verbose" shows changed texts and event fields.'] : []),
  ].join(' ');
}
