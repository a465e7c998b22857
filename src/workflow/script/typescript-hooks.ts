// Node's module hooks for a script in TypeScript. They work as synchronous and as asynchronous hooks.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { transform } from 'sucrase';

/** Where Node finds these hooks, in the source and in the bundle. */
export const url: string = import.meta.url;

/** Only a script and its own files have this query, so a program that embeds harn keeps its own loader. */
const MARKED = /^file:.*\.m?ts(\?harn\w+)$/;

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

type Next<Context> = (specifier: string, context: Context) => unknown;

export function resolve<Context extends { parentURL?: string }>(
  specifier: string,
  context: Context,
  next: Next<Context>,
): unknown {
  if (MARKED.test(specifier)) return { url: specifier, shortCircuit: true };
  const mark = MARKED.exec(context.parentURL ?? '')?.[1];
  if (!mark || !/^\.{1,2}\//.test(specifier)) return next(specifier, context);
  const given = fileURLToPath(new URL(specifier, context.parentURL));
  // Depending on its settings, TypeScript has `./x.ts` imported as `./x.js` or as `./x`.
  const path = [given, given.replace(/\.(m?)js$/, '.$1ts'), `${given}.ts`, `${given}/index.ts`].find(isFile);
  if (!path || !/\.m?ts$/.test(path)) return next(specifier, context);
  return { url: `${pathToFileURL(realpathSync(path))}${mark}`, shortCircuit: true };
}

/** Sucrase leaves every line where it was, so a stack needs no source map. */
export const withoutTypes = (text: string): string =>
  transform(text, { transforms: ['typescript'], disableESTransforms: true }).code;

export function load<Context>(address: string, context: Context, next: Next<Context>): unknown {
  if (!MARKED.test(address)) return next(address, context);
  const text = readFileSync(new URL(address), 'utf8');
  try {
    return { format: 'module', source: withoutTypes(text), shortCircuit: true };
  } catch (cause) {
    const { message, loc } = cause as Error & { loc?: { line: number } };
    const error = new SyntaxError(message.replace(/ \(\d+:\d+\)$/, ''));
    error.stack = `${error}\n    at ${address}:${loc?.line ?? 1}`;
    throw error;
  }
}
