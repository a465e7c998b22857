import { padded, table, WIDTH, widthOf, wrap } from '../output/layout.js';
import { type Line, toned } from '../output/lines.js';
import type { Matrix } from './document.js';

const widest = (texts: readonly string[]): number => Math.max(...texts.map(widthOf));
const namesOf = (all: readonly { name: string }[]): string[] => all.map(({ name }) => name);

/** In as many blocks of columns as the width calls for. One with a `brief` form takes that before it is split. */
export function matrixLines(matrix: Matrix): Line[] {
  const { columns, rows, brief } = matrix;
  const fits = Math.floor((WIDTH - widest(namesOf(rows))) / (widest(namesOf(columns)) + 2));
  const wide = wideBlocks(matrix, brief ? columns.length : Math.max(1, fits));
  const isBrief = brief !== undefined && wide.flat().some((line) => widthOf(line) > WIDTH);
  const blocks = isBrief ? briefBlocks(matrix, brief.of) : wide;
  const legend = [isBrief ? brief.legend : '', matrix.legend].filter(Boolean).flatMap((text) => wrap(text));
  const lines = blocks.flatMap((block) => [...block, '']);
  return legend.length === 0 ? lines.slice(0, -1) : [...lines, ...legend.map((line) => toned('dim', line))];
}

const wideBlocks = ({ columns, rows }: Matrix, fits: number): Line[][] =>
  Array.from({ length: Math.ceil(columns.length / fits) }, (_, block) => {
    const own = <Item>(all: Item[]): Item[] => all.slice(block * fits, (block + 1) * fits);
    return table([
      ['', ...own(columns).map(({ name }) => toned('bold', name))],
      ...rows.map(({ name, cells }) => [name, ...own(cells).map(({ mark, tone }) => toned(tone, mark))]),
    ]);
  });

/** The names take turns on two lines, so that each has the room of two columns. */
function briefBlocks({ columns, rows }: Matrix, short: (mark: string) => string): Line[][] {
  const names = namesOf(columns);
  const lead = widest(namesOf(rows)) + 2;
  const cellWidth = widest(rows.flatMap(({ cells }) => cells.map(({ mark }) => short(mark))));
  const pitch = Math.max(cellWidth + 1, Math.ceil((widest(names) + 1) / 2));
  const blocks: Line[][] = [];
  for (let from = 0; from < names.length; ) {
    const isCut = (name: string, at: number): boolean =>
      at > 0 && lead + at * pitch + Math.max(widthOf(name), cellWidth) > WIDTH;
    const cut = names.slice(from).findIndex(isCut);
    const to = cut < 0 ? names.length : from + cut;
    const head = (turn: number): string =>
      names
        .slice(from, to)
        .filter((_, at) => at % 2 === turn)
        .map((name) => padded(name, 2 * pitch))
        .join('');
    const heads = [0, 1].map((turn) => (' '.repeat(lead + turn * pitch) + head(turn)).trimEnd());
    const body = rows.map(({ name, cells }) => [
      padded(name, lead),
      ...cells
        .slice(from, to)
        .map(({ mark, tone }, at) => toned(tone, short(mark).padEnd(from + at + 1 < to ? pitch : 0))),
    ]);
    blocks.push([...heads.filter(Boolean).map((text) => toned('bold', text)), ...body]);
    from = to;
  }
  return blocks;
}
