import { Ajv, MissingRefError } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import { parseJsonc } from '../../base/text/jsonc.js';
import { MAX_FILE_BYTES } from '../../base/text/read-text.js';
import type { JsonSchema } from '../../sdk/index.js';

/** Says what is wrong with a value, or nothing. */
export type Validator = (value: unknown) => string | undefined;

/** Compiles the caller's schema, or refuses it before anything is spent. */
export function compileSchema(schema: JsonSchema): Validator {
  const text = serialize(schema);
  if (Buffer.byteLength(text) > MAX_FILE_BYTES)
    throw new HarnError('limit', 'The schema is larger than 4 MiB.');
  parseJsonc(text, 'The schema', 'usage');
  if (schema.type !== 'object') {
    throw new HarnError(
      'usage',
      'The schema must have "type": "object" at its root, as the vendors require.',
      {
        hint: 'Put an array or a plain value in a property.',
      },
    );
  }

  const { $schema: dialect = '', $async: _, ...body } = schema;
  const Dialect = /draft-0\d/.test(String(dialect))
    ? Ajv
    : /2019-09/.test(String(dialect))
      ? Ajv2019
      : Ajv2020;
  const ajv = new Dialect({ strict: false, validateFormats: false, logger: false });
  try {
    const validate = ajv.compile(body);
    return (value) => (validate(value) ? undefined : ajv.errorsText(validate.errors, { dataVar: 'output' }));
  } catch (error) {
    if (error instanceof MissingRefError && !error.missingRef.startsWith('#')) {
      throw new HarnError('usage', `The schema refers to another file, ${error.missingSchema}.`, {
        hint: 'A vendor gets one schema. Copy that part under "$defs", and refer to it there.',
      });
    }
    throw new HarnError('usage', `The schema is not a valid JSON Schema: ${messageOf(error)}`, {
      hint: 'Without "$schema" it is read as draft 2020-12.',
    });
  }
}

function serialize(schema: JsonSchema): string {
  try {
    return JSON.stringify(schema);
  } catch (error) {
    throw new HarnError('usage', `The schema is not JSON: ${messageOf(error)}`);
  }
}
