import * as z from 'zod';

/**
 * Vendors add, drop and retype fields weekly. One that is missing or has another type reads as absent,
 * so that it costs its own capability and not the whole message. Wrap a schema made of these in `z.lazy`: every
 * command loads every adapter, and most never read a message.
 */
export function maybe<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

export const text = maybe(z.string());
export const flag = maybe(z.boolean());
export const count = maybe(z.number().nonnegative());

/** An object that may be absent. */
export const part = <Shape extends z.ZodRawShape>(
  shape: Shape,
): ReturnType<typeof maybe<z.ZodObject<Shape>>> => maybe(z.object(shape));

/** A list without its unreadable items. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  const readable = (value: unknown): z.output<Item>[] => {
    const parsed = item.safeParse(value);
    return parsed.success ? [parsed.data] : [];
  };
  return z
    .array(z.unknown())
    .transform((values) => values.flatMap(readable))
    .catch([]);
}
