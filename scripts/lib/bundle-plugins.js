import { readFileSync } from 'node:fs';

/** Large, and needed by few commands. Each group is a file of its own, so that the others do not load it. */
export const APART = {
  ajv: ['ajv', 'ajv/dist/2019.js', 'ajv/dist/2020.js'],
  'log-update': ['log-update'],
  'markdown-it': ['markdown-it'],
  'string-width': ['string-width'],
  yaml: ['yaml'],
};

/** Their functions are needed on a terminal or for wide text only, and building their Unicode patterns is slow. */
const ON_CALL = ['log-update', 'string-width'];

export const splitOff = {
  name: 'split-off',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /.*/, namespace: 'apart' }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: /^[a-z]/ }, ({ path, importer }) => {
      const group = Object.keys(APART).find((name) => APART[name].includes(path));
      return group && !importer.includes('/node_modules/@oclif/')
        ? { path, namespace: 'apart', pluginData: group }
        : undefined;
    });
    onLoad({ filter: /.*/, namespace: 'apart' }, async ({ path, pluginData }) => {
      const names = Object.keys(await import(path)).filter((name) =>
        /^(?!default$)[a-z$][\w$]*$/i.test(name),
      );
      const load = `require('./vendor/${pluginData}.cjs')['${path}']`;
      const value = (name) =>
        ON_CALL.includes(path) ? `(...args) => ${load}.${name}(...args)` : `${load}.${name}`;
      const exported = names.map((name) => `export const ${name} = ${value(name)};`);
      const contents = [...exported, `export default ${value('default')};`].join('\n');
      return { contents };
    });
  },
};

/** oclif imports these at start-up, and uses them only for help, spinners, errors and plugins without a manifest. */
const ON_USE =
  /^(ejs|tinyglobby|cli-spinners|wrap-ansi|widest-line|string-width|clean-stack|lilconfig|minimatch)$/;

const fromOclif = (name) => `require('node:module').createRequire(require.resolve('@oclif/core'))('${name}')`;

export const oclifOnUse = {
  name: 'oclif-on-use',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /.*/, namespace: 'on-use' }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: ON_USE }, ({ path, importer }) =>
      importer.includes('/node_modules/@oclif/core/') ? { path, namespace: 'on-use' } : undefined,
    );
    // It matches every dependency against the names in `oclif.plugins`, which are seldom patterns.
    onLoad({ filter: /^minimatch$/, namespace: 'on-use' }, () => ({
      contents: `exports.minimatch = (name, pattern) =>
        /^[\\w@/.-]+$/.test(pattern) ? name === pattern : ${fromOclif('minimatch')}.minimatch(name, pattern);`,
    }));
    onLoad({ filter: /.*/, namespace: 'on-use' }, ({ path }) => ({
      contents: `const real = () => ${fromOclif(path)};
        module.exports = new Proxy(() => {}, {
          get: (_, name) => (name === '__esModule' ? undefined : real()[name]),
          apply: (_, self, args) => real()(...args),
        });`,
    }));
  },
};

/** Code that runs from cached bytecode cannot `import()`, so a plugin or a script is imported by the loader. */
export const importThroughLoader = {
  name: 'import-through-loader',
  setup({ onLoad }) {
    onLoad({ filter: /(\.ts|@oclif\/core\/.*\.js)$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/(?<![\w`.])import\((?![\s'")])/g, '__import('),
      loader: path.endsWith('.ts') ? 'ts' : 'js',
    }));
  },
};
