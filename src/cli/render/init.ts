import type { Change, InitReport } from '../../setup/schemas.js';
import { table, wrap } from '../output/layout.js';
import { type Line, toned } from '../output/lines.js';
import { section } from './adapter/adapters.js';

const SUBJECTS: Record<string, string> = {
  config: "the project's config",
  launcher: 'lets hooks find this harn; git-ignored',
  'gate-hook': 'gates each push',
};

interface Asked {
  check?: boolean;
  remove?: boolean;
}

export function renderInit(report: InitReport, asked: Asked): Line[] {
  const verb = ({ action }: Change): Line =>
    action === 'unchanged'
      ? toned('dim', action)
      : toned(report.applied ? 'good' : 'warn', report.applied ? `${action}d` : `would ${action}`);
  const rows = report.changes.map((change) => [
    verb(change),
    change.path,
    SUBJECTS[change.subject] ?? `${change.adapter} compaction hooks`,
  ]);
  const notes = report.notes.map(({ adapter, message }) => `${adapter}: ${message}`);
  return [
    toned('bold', report.root),
    ...table(rows),
    ...section('Notes', notes),
    ...section('Gate', report.gate ? [[report.gate.detail, report.gate.hint].filter(Boolean).join(' ')] : []),
    '',
    ...wrap(conclusion(report, asked)),
  ];
}

function conclusion({ applied, changed, gate }: InitReport, { check, remove }: Asked): string {
  if (applied && gate?.severity === 'fail')
    return 'The hook is in place, but no push will pass until that is mended.';
  if (!changed) return remove ? 'Nothing to remove.' : 'Already set up.';
  if (!applied) return check ? 'Not set up. Run this again without --check.' : 'Nothing was written.';
  return remove
    ? 'Removed.'
    : 'Set up. Commit the config and the hooks. Check this machine with: harn doctor';
}
