// Every command loads the adapters, and few need their large libraries. The kit's helpers are synchronous, which rules
// out `import`. So the bundle has each of the other files here in a library's place, and the library among its chunks.
import { createRequire } from 'node:module';

export const load = (file) => createRequire(import.meta.url)(`./${file}.cjs`);

/** Gives a library's functions and classes by name. It is loaded when one is first called. */
export function onUse(file) {
  let library;
  return (name) =>
    function (...args) {
      library ??= load(file);
      return new.target ? new library[name](...args) : library[name](...args);
    };
}
