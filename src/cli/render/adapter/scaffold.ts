import { relative } from 'node:path';
import type { Scaffold } from '../../../scaffold/schemas.js';
import { type Line, toned } from '../../output/lines.js';

export function renderScaffold({ id, package: name, dir }: Scaffold, guide: string): Line[] {
  const near = relative(process.cwd(), dir) || '.';
  const path = /^(\.\.|-)/.test(near) ? dir : near;
  const word = /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  return [
    `Wrote the package ${name} in ${dir}`,
    '',
    toned('bold', 'Next'),
    ...(path === '.' ? [] : [`  cd ${word}`]),
    '  harn plugins link .',
    `  harn adapter bench ${id}`,
    `  harn adapter rehearse ${id} --binary ./stand-in.js`,
    '',
    'Its README says how to fit it to a real CLI. The whole guide is in',
    guide,
  ];
}
