import { pathWord } from '../../../base/text/shell-word.js';
import type { Scaffold } from '../../../catalog/scaffold/schemas.js';
import { type Line, toned } from '../../output/lines.js';

export function renderScaffold({ id, package: name, dir }: Scaffold, guide: string): Line[] {
  const word = pathWord(dir);
  return [
    `Wrote the package ${name} in ${dir}`,
    '',
    toned('bold', 'Next'),
    ...(word === '.' ? [] : [`  cd ${word}`]),
    '  harn plugins link .',
    `  harn adapter bench ${id}`,
    `  harn adapter rehearse ${id} --binary ./stand-in.js`,
    '',
    'Its README says how to fit it to a real CLI. The whole guide is in',
    guide,
  ];
}
