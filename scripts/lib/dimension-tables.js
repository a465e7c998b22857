import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFINITIONS } from '../../src/rehearse/dimensions/index.ts';
import { GROUPS, groupOf } from '../../src/sdk/dimensions.ts';
import { agentsPage } from './agents-page.js';
import { markdownTable } from './markdown-table.js';
import { root } from './project.js';

const TABLES = [
  { page: 'bench.md', heading: 'Means', field: 'meaning' },
  { page: 'rehearsal.md', heading: 'Evidence', field: 'evidence' },
];

/** Each page that has a table of the dimensions, with its text as the definitions have it. */
export function pagesWithDimensions() {
  const pages = TABLES.map(({ page, heading, field }) => {
    const path = join(root, 'docs/reference', page);
    const rows = GROUPS.flatMap((title) => [
      [`**${title}**`, ''],
      ...DEFINITIONS.filter(({ name }) => groupOf(name) === title).map((each) => [
        `\`${each.name}\``,
        each[field],
      ]),
    ]);
    const table = markdownTable(['Dimension', heading], rows);
    const [before, after] = readFileSync(path, 'utf8').split(/^\| Dimension .*\n(?:\|.*\n)*/m);
    if (after === undefined) throw new Error(`${path} has no table that starts with "| Dimension".`);
    return { path, text: before + table + after };
  });
  return [...pages, agentsPage()];
}
