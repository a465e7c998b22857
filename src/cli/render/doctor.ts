import type { DoctorCheck } from '../../setup/schemas.js';
import { WIDTH, wrap } from '../output/layout.js';
import { type Line, toned } from '../output/lines.js';

const LABELS = { ok: toned('good', 'ok    '), warn: toned('warn', 'warn  '), fail: toned('bad', 'FAIL  ') };
const NAME_WIDTH = 12;
const MARGIN = ' '.repeat('  warn  '.length + NAME_WIDTH);

export function renderDoctor(checks: readonly DoctorCheck[]): Line[] {
  const groupOf = (check?: DoctorCheck): string | undefined =>
    check && (/^(.*)\./.exec(check.name)?.[1] ?? 'This machine');
  const lines = checks.flatMap((check, index): Line[] => {
    const group = groupOf(check);
    const heading = group === groupOf(checks[index - 1]) ? [] : ['', toned('bold', group ?? '')];
    const [first = '', ...rest] = check.detail
      .split('\n')
      .flatMap((text) => wrap(text, '', '', WIDTH - MARGIN.length));
    return [
      ...heading,
      ['  ', LABELS[check.severity], check.name.replace(/^.*\./, '').padEnd(NAME_WIDTH), first],
      ...rest.map((text) => MARGIN + text),
      ...(check.hint ? wrap(check.hint, MARGIN).map((text) => toned('dim', text)) : []),
    ];
  });
  const count = (wanted: DoctorCheck['severity']): number =>
    checks.filter(({ severity }) => severity === wanted).length;
  return [...lines.slice(1), '', `${count('ok')} ok, ${count('warn')} to look at, ${count('fail')} failed.`];
}
