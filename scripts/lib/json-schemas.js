import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as z from 'zod';
import { root } from './project.js';

/**
 * Every published JSON Schema, by file name. A folder of `src` publishes its own from `schemas.ts`:
 * `reports` by `kind`, without the envelope, and `files` by the name of the stored format.
 */
export async function jsonSchemas() {
  const src = join(root, 'src');
  const schemas = {};
  // Input mode leaves objects open, since later releases add fields.
  const add = (name, title, schema) => {
    schemas[`${name}.schema.json`] = { title, ...z.toJSONSchema(schema, { io: 'input' }) };
  };
  for (const module of readdirSync(src, { recursive: true }).filter((file) => file.endsWith('/schemas.ts'))) {
    const { reports = {}, files = {} } = await import(pathToFileURL(join(src, module)));
    for (const [kind, body] of Object.entries(reports)) {
      const report = z.object({ schemaVersion: z.literal(1), kind: z.literal(kind), ...body.shape });
      add(`reports/${kind}`, `harn report: ${kind}`, report);
    }
    for (const [name, schema] of Object.entries(files)) add(`files/${name}`, `harn file: ${name}`, schema);
  }
  return schemas;
}
