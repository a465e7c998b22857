import * as z from 'zod';
import type { Field, Fields } from '../index.js';

export function maybe<Schema extends z.ZodType>(schema: Schema): Field<z.output<Schema>> {
  return (schema as z.ZodType<z.output<Schema>>).optional().catch(undefined);
}

export const text: Fields['text'] = maybe(z.string());
export const flag: Fields['flag'] = maybe(z.boolean());
export const count: Fields['count'] = maybe(z.number().nonnegative());

export const objectOf: Fields['objectOf'] = (shape) => maybe(z.object(shape));

export const recordOf: Fields['recordOf'] = (value) => maybe(z.record(z.string(), value));

export const listOf: Fields['listOf'] = (item) =>
  z
    .array(maybe(item))
    .transform((values) => values.filter(isPresent))
    .catch([]);

const isPresent = <Value>(value: Value | undefined): value is Exclude<Value, undefined> =>
  value !== undefined;
