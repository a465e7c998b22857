// Copied to dist/cli/main.js. Compiling the bundle is a third of harn's start-up, so V8's bytecode is kept beside
// it after the first run. Where that folder is not writable, harn starts without it.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { existsSync, readFileSync, renameSync, rmSync, writeFileSync } = require('node:fs');
const { createHash } = require('node:crypto');
const { Script } = require('node:vm');

const filename = require.resolve('./harn.cjs');
const source = readFileSync(filename, 'utf8');
// V8 keeps only the functions that have run, so each command has a cache of its own.
const words = process.argv.some((word) => word === '--help' || word === '-h') ? [] : process.argv.slice(2, 4);
const isCommand = (name) =>
  /^[a-z/-]+$/.test(name) && existsSync(new URL(`commands/${name}.js`, import.meta.url));
const command = [words.join('/'), words[0] ?? ''].find(isCommand)?.replace('/', '-') ?? 'other';
// The bundle ends with its own digest, since V8 compares only the length of the source.
const cache = `${filename}.${source.slice(-16)}.${command}.${process.version}-${process.arch}.cache`;

const attempt = (work) => {
  try {
    return work();
  } catch {
    return undefined;
  }
};

// V8 does not check the bytecode itself, and crashes on a damaged copy. So the file begins with its digest.
const digestOf = (bytecode) => createHash('sha256').update(bytecode).digest();
const stored = attempt(() => readFileSync(cache));
const isWhole = stored && digestOf(stored.subarray(32)).equals(stored.subarray(0, 32));
const cachedData = isWhole ? stored.subarray(32) : undefined;
const script = new Script(`(function (module, require, __filename, __import) {${source}\n})`, {
  filename,
  cachedData,
});
if (!cachedData || script.cachedDataRejected) {
  process.once('exit', (code) => {
    // A command that was refused has run too little of its code.
    if (code > 1) return;
    const draft = `${cache}.${process.pid}.cache`;
    attempt(() => {
      // Fails at once where nothing can be written, before the bytecode is gathered.
      writeFileSync(draft, '');
      const bytecode = script.createCachedData();
      writeFileSync(draft, Buffer.concat([digestOf(bytecode), bytecode]));
      renameSync(draft, cache);
    });
    attempt(() => rmSync(draft, { force: true }));
  });
}

const bundle = { exports: {} };
script.runInThisContext()(bundle, require, filename, (specifier) => import(specifier));
export const { main, modules } = bundle.exports;
