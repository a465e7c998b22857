// The bundle has this in the place of @decimalturn/toml-patch. Every command loads the kit and few open a TOML file, so
// that large library is a file of its own among the chunks. The kit's helpers are synchronous, which rules out `import`.
import { createRequire } from 'node:module';

const library = () => createRequire(import.meta.url)('./toml-patch.cjs');

export const parse = (...args) => library().parse(...args);
export const patch = (...args) => library().patch(...args);

export function TomlDocument(...args) {
  return new (library().TomlDocument)(...args);
}
