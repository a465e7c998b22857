import { join } from 'node:path';
import * as z from 'zod';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import { readText } from '../../base/text/read-text.js';

const manifestSchema = z.object({
  // The name becomes a folder under node_modules, and an argument of npm's.
  name: z.string().regex(/^(@\w[\w.-]*\/)?\w[\w.-]*$/),
  dependencies: z.record(z.string(), z.string()).optional(),
  oclif: z.looseObject({}),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** Reads a package's manifest, and refuses what is no plugin. `shown` names the package in errors. */
export async function readManifest(
  root: string,
  shown: string,
  reserved: readonly string[],
): Promise<Manifest> {
  const refuse = (why: string): HarnError =>
    new HarnError('usage', `${shown} is not a harn plugin: ${why}.`, {
      hint: 'To see what one looks like, run: harn adapter new <id>',
    });
  const text = await readText(join(root, 'package.json'), 'usage');
  if (text === undefined) throw refuse('it has no package.json');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw refuse(`its package.json is not JSON (${messageOf(error)})`);
  }
  const { data, error } = manifestSchema.safeParse(value);
  if (!data) throw refuse(`its package.json has no valid "${String(error.issues[0]?.path[0] ?? 'name')}"`);
  if (reserved.includes(data.name)) throw refuse(`${data.name} is the name of a part of harn`);
  return data;
}
