import { realpathSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import nodeModule from 'node:module';
import { basename, extname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as z from 'zod';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import { run } from '../../base/process/run.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { oneLine } from '../../base/text/plain.js';
import { encodingOf, readBytes } from '../../base/text/read-text.js';
import type { Workflow } from '../api.js';
import { parseInput } from '../input.js';

export interface Script {
  /** Absent for a module that was handed over. */
  path?: string;
  digest: string;
  meta: z.infer<typeof metaSchema>;
  main: Workflow['default'];
}

const words = z.string().min(1).max(10_000);

// Strict, since a mistyped `acceptance` would leave a run with nothing to satisfy.
const metaSchema = z.strictObject({
  name: words.transform((name) => oneLine(name, 120)),
  objective: words.optional(),
  acceptance: z
    .array(z.object({ id: words, statement: words }))
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'two criteria have the same id')
    .default([]),
});

/** Imports a script, or takes a module. Throws a `HarnError` that says where it is wrong. */
export async function loadScript(source: string | Workflow, cwd: string): Promise<Script> {
  if (typeof source !== 'string') return describe(source, digestOfBytes(String(source.default)));
  const given = resolve(cwd, source);
  const bytes = await readBytes(given, Number.POSITIVE_INFINITY);
  if (!bytes)
    throw new HarnError('usage', `The script ${given} does not exist.`, { hint: 'Check the path.' });
  if (encodingOf(bytes) !== 'utf-8') {
    throw new HarnError('script', `${given} is UTF-16, which Node cannot import.`, {
      hint: 'Save it as UTF-8.',
    });
  }
  const [path, digest] = [realpathSync(given), digestOfBytes(bytes)];
  let module: Partial<Workflow>;
  if (isTypeScript(path)) await allowTypeScript();
  try {
    // The query gets an edited script past the module cache of a host that lives on.
    module = await import(`${pathToFileURL(path)}?harn${digest.slice(-8)}`);
  } catch (cause) {
    const where = placeOf(cause, path) ?? (await syntaxPlace(cause, path)) ?? path;
    const asModule = /Unexpected token 'export'|import statement outside|Unknown file ext/.test(
      messageOf(cause),
    );
    throw new HarnError('script', `${where}: ${oneLine(messageOf(cause), 1000)}`, {
      hint: asModule
        ? 'A script is an ES module: name it *.mjs or, if it or its imports are TypeScript, *.ts.'
        : 'The script did not load, and no agent was started.',
      cause,
    });
  }
  return describe(module, digest, path);
}

const isTypeScript = (path: string): boolean => /\.m?ts$/.test(path);

let hooked: Promise<void> | undefined;

/** Node 20 cannot import TypeScript, and later ones only part of it. With hooks, a script runs alike on all. */
function allowTypeScript(): Promise<void> {
  hooked ??= import('./typescript-hooks.js').then(({ url, resolve, load }) => {
    // Since Node 22.15. It needs no thread, and replaces `register`.
    const { registerHooks } = nodeModule as { registerHooks?(hooks: object): void };
    if (registerHooks) registerHooks({ resolve, load });
    else nodeModule.register(url);
  });
  return hooked;
}

function describe({ meta, default: main }: Partial<Workflow>, digest: string, path?: string): Script {
  if (typeof main !== 'function') {
    throw new HarnError('script', `${path ?? 'The workflow'} has no function as its default export.`, {
      hint: 'Write: export default async ({ agent }) => { … }',
    });
  }
  const name = path ? basename(path, extname(path)) : 'workflow';
  const named = typeof meta === 'object' || meta === undefined ? { name, ...(meta as object) } : meta;
  return { path, digest, main, meta: parseInput(metaSchema, named, "The script's meta") };
}

/** The file and line that an error came from, if its stack shows the script or one of its TypeScript files. */
export function placeOf(thrown: unknown, path: string | undefined): string | undefined {
  if (!path || !(thrown instanceof Error)) return undefined;
  const [, url, line] = /(file:\/\/\S+?)\?harn\w+:(\d+)/.exec(thrown.stack ?? '') ?? [];
  return url && `${fileURLToPath(url)}:${line}`;
}

/** A syntax error from `import()` names no line, but `node --check` does. */
async function syntaxPlace(thrown: unknown, path: string): Promise<string | undefined> {
  if (!(thrown instanceof SyntaxError)) return undefined;
  const text = await readFile(path, 'utf8');
  const input = isTypeScript(path) ? (await import('./typescript-hooks.js')).withoutTypes(text) : text;
  const args = ['--input-type=module', '--check'];
  const { stderr } = await run(process.execPath, args, { env: {}, input, timeoutMs: 10_000 });
  const line = /^\[stdin\]:(\d+)$/m.exec(stderr)?.[1];
  return line && `${path}:${line}`;
}
