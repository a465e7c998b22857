import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { root } from '../../scripts/lib/project.js';

const ajv = new Ajv2020({ validateFormats: false, allowUnionTypes: true });

/** Throws unless `value` fits the published schema, such as `reports/bench` or `files/record`. */
export function assertSchema(name, value) {
  if (!ajv.getSchema(name)) {
    ajv.addSchema(JSON.parse(readFileSync(join(root, 'schemas', `${name}.schema.json`), 'utf8')), name);
  }
  if (!ajv.validate(name, value)) throw new Error(`Does not fit ${name}: ${ajv.errorsText()}`);
  return value;
}
