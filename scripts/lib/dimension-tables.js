import { join } from 'node:path';
import { DEFINITIONS } from '../../src/rehearse/dimensions/index.ts';
import { GROUPS, groupOf } from '../../src/sdk/dimensions.ts';
import { agentsPage } from './agents-page.js';
import { markdownTable } from './markdown-table.js';
import { root } from './project.js';

function dimensionsPage() {
  const sections = GROUPS.map((title) => {
    const rows = DEFINITIONS.filter(({ name }) => groupOf(name) === title).map(
      ({ name, meaning, evidence }) => [`\`${name}\``, meaning, evidence],
    );
    return `## ${title}\n\n${markdownTable(['Dimension', 'Means', 'Evidence'], rows)}`;
  });
  const text = `<!-- Generated from the dimensions' definitions by \`npm run schemas\`. -->

# Dimensions

A _dimension_ is one capability that an adapter can claim. Its evidence is what a [rehearsal](rehearsal.md) must see.

${sections.join('\n')}`;
  return { path: join(root, 'docs/reference/dimensions.md'), text };
}

/** Each page that has a table of the dimensions, with its text as the definitions have it. */
export const pagesWithDimensions = () => [dimensionsPage(), agentsPage()];
