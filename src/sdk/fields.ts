import type * as z from 'zod';

/** A zod 4 schema whose `parse` never throws: a value that does not fit reads as `undefined`. */
export type Field<Value> = z.ZodCatch<z.ZodOptional<z.ZodType<Value>>>;

/**
 * Readers for a vendor's JSON. Vendors add, drop and retype fields often. One that is missing or has another type
 * reads as absent, so that it costs its own capability and not the whole message. The readers nest in each other, so
 * a plugin needs no zod of its own. One that has zod 4 can mix its schemas with them.
 */
export interface Fields {
  /** A string. */
  text: Field<string>;
  /** A boolean. */
  flag: Field<boolean>;
  /** A number that is not negative. */
  count: Field<number>;
  /** An object with these fields. Its other fields are left out. */
  objectOf<Shape extends z.ZodRawShape>(shape: Shape): Field<z.output<z.ZodObject<Shape>>>;
  /** A list without its unreadable items. Anything but a list reads as an empty one. */
  listOf<Item extends z.ZodType>(item: Item): z.ZodType<Exclude<z.output<Item>, undefined>[]>;
  /** An object with any keys, whose values all fit. */
  recordOf<Value extends z.ZodType>(value: Value): Field<Record<string, z.output<Value>>>;
  /** Makes a reader of any zod 4 schema. */
  maybe<Schema extends z.ZodType>(schema: Schema): Field<z.output<Schema>>;
}
