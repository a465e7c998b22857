// Regenerates schemas/ from the zod schemas in the source.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jsonSchemas } from './lib/json-schemas.js';
import { build, root } from './lib/project.js';

build();
rmSync(join(root, 'schemas'), { recursive: true, force: true });
for (const [name, schema] of Object.entries(await jsonSchemas())) {
  const path = join(root, 'schemas', name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(schema, undefined, 2)}\n`);
}
