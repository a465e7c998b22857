// Regenerates schemas/ from the zod schemas in the source, and adds what is new to the contract's snapshot.
// It also writes the manual's generated pages.
// It takes nothing out of the snapshot, so that a break cannot be regenerated away.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { commandsPage } from './lib/commands-page.js';
import { contract, SNAPSHOT } from './lib/contract.js';
import { pagesWithDimensions } from './lib/dimension-tables.js';
import { harmsPage } from './lib/harms-page.js';
import { jsonSchemas } from './lib/json-schemas.js';
import { build, root } from './lib/project.js';

build();
rmSync(join(root, 'schemas'), { recursive: true, force: true });
for (const [name, schema] of Object.entries(await jsonSchemas())) {
  const path = join(root, 'schemas', name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(schema, undefined, 2)}\n`);
}

for (const { path, text } of [commandsPage(), harmsPage(), ...pagesWithDimensions()])
  writeFileSync(path, text);

const lines = new Set([...JSON.parse(readFileSync(SNAPSHOT, 'utf8')), ...(await contract())]);
writeFileSync(SNAPSHOT, `${JSON.stringify([...lines].sort(), undefined, 2)}\n`);
