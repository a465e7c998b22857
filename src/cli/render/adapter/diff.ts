import type { DiffReport } from '../../../rehearse/schemas.js';
import { table, wrap } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { section, verdictSpan } from './adapters.js';

export function renderDiff(report: DiffReport): Line[] {
  const { adapter, from, to, verdicts, appeared, vanished, notCompared } = report;
  const failures = Object.entries({ from, to }).flatMap(([side, { note }]) =>
    note ? `--${side}: ${note}` : [],
  );
  const changes = verdicts.flatMap(({ dimension, from, to, lost, note = '' }): Line[] => [
    [
      `  ${dimension.padEnd(28)}`,
      verdictSpan(from),
      ' -> ',
      verdictSpan(to),
      toned('bad', lost ? '  LOST' : ''),
    ],
    ...(note ? wrap(note, '    ').map((text) => toned('dim', text)) : []),
  ]);
  return [
    toned('bold', `${adapter} ${from.binaryVersion ?? '?'} -> ${to.binaryVersion ?? '?'}`),
    ...table([
      ['From', from.binary],
      ['To', to.binary],
    ]),
    ...section('Failed', failures, 'bad'),
    ...(changes.length > 0 ? ['', toned('bold', 'Changed verdicts'), ...changes] : []),
    ...section('Vanished', byEvent(vanished)),
    ...section('Appeared', byEvent(appeared)),
    ...section(
      'Not compared',
      notCompared.map(({ dimension, reason }) => `${dimension}: ${reason}`),
    ),
    '',
    ...wrap(failures.length > 0 ? 'Nothing was compared.' : conclusion(report)),
  ];
}

function byEvent(shapes: DiffReport['appeared']): string[] {
  return [...new Set(shapes.map(({ event }) => event))].map((name) => {
    const fields = shapes.flatMap(({ event, field }) => (event === name && field) || []);
    return fields.length > 0 ? `${name}: ${byParent(fields).join(', ')}` : `${name} (the whole event)`;
  });
}

/** Writes `a.x` and `a.y` as `a.{x, y}`. */
function byParent(fields: string[]): string[] {
  const parentOf = (field: string): string => field.slice(0, field.lastIndexOf('.') + 1);
  return [...new Set(fields.map(parentOf))].map((parent) => {
    const names = fields.flatMap((field) => (parentOf(field) === parent ? field.slice(parent.length) : []));
    return parent && names.length > 1 ? `${parent}{${names.join(', ')}}` : parent + names.join(', ');
  });
}

function conclusion({ verdicts, appeared, vanished, notCompared }: DiffReport): string {
  const lost = verdicts.filter((change) => change.lost).map(({ dimension }) => dimension);
  if (lost.length > 0) return `Lost: ${lost.join(', ')}.`;
  const scope = notCompared.length > 0 ? ', in what could be compared' : '';
  const differs = verdicts.length + appeared.length + vanished.length > 0;
  return `${differs ? 'No capability was lost' : 'No differences'}${scope}.`;
}
