import { isObject, valueAt } from '../../base/text/json-object.js';

/** A schema may refer to itself. */
const MAX_DEPTH = 8;
const MAX_LENGTH = 1000;

const FORMATS: Record<string, string> = {
  uri: 'https://example.invalid/',
  url: 'https://example.invalid/',
  email: 'example@example.invalid',
  date: '2020-01-01',
  'date-time': '2020-01-01T00:00:00Z',
  uuid: '00000000-0000-4000-8000-000000000000',
};

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const lengthOf = (least: unknown): number => Math.min(Number(least) || 0, MAX_LENGTH);

/** The least value that fits a tool's JSON Schema. A `pattern` is not heeded. */
export function inputFor(schema: unknown, root: unknown = schema, depth = 0): unknown {
  if (!isObject(schema) || depth > MAX_DEPTH) return {};
  const below = (inner: unknown): unknown => inputFor(inner, root, depth + 1);
  if (typeof schema.$ref === 'string') return below(valueAt(root, schema.$ref.split('/').slice(1)));
  const given = [schema.const, schema.default, ...listOf(schema.enum), ...listOf(schema.examples)];
  const known = given.find((value) => value !== undefined && value !== null);
  if (known !== undefined) return known;
  const [choice] = listOf(schema.anyOf ?? schema.oneOf ?? schema.allOf);
  if (choice && !schema.type) return below(choice);
  switch ([schema.type].flat().find((type) => type !== 'null') ?? (schema.properties ? 'object' : 'string')) {
    case 'object': {
      const names = listOf(schema.required).map(String);
      return Object.fromEntries(
        names.map((name) => [name, below(valueAt(schema, ['properties', name]) ?? {})]),
      );
    }
    case 'array':
      return Array.from({ length: lengthOf(schema.minItems) }, () => below(schema.items));
    case 'boolean':
      return false;
    case 'integer':
    case 'number': {
      const least = Number(schema.minimum ?? Number(schema.exclusiveMinimum ?? 0) + 1);
      return Math.min(least, Number(schema.maximum ?? least));
    }
    default: {
      const text = FORMATS[String(schema.format)] ?? 'example'.padEnd(lengthOf(schema.minLength), 'x');
      return text.slice(0, Number(schema.maxLength ?? text.length));
    }
  }
}
