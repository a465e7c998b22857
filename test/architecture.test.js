import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { root } from '../scripts/lib/project.js';
import * as kit from '../src/adapter-kit/index.ts';
import { builtInAdapters } from '../src/public/adapters.ts';
import { HOOK_ARGUMENT } from '../src/registry/contribution.ts';

const LAYERS = [
  ['sdk', 'errors', 'text', 'process', 'store', 'git', 'config', 'adapter-kit'],
  ['adapters', 'registry', 'turn', 'records', 'releases', 'model', 'mock', 'lab', 'scenario', 'dimensions'],
  ['bench', 'rehearse', 'attest', 'guardrails', 'workflow', 'gate', 'setup', 'scaffold', 'plugins'],
  ['history', 'bisect', 'upgrade'],
  ['cli', 'commands', 'public'],
];

/** A CLI that is a fork of another shares one file of that adapter, as a plugin could depend on another. */
const FORKS = { 'adapters/kilo/': 'adapters/opencode/family.js' };

const folderOf = (file) => file.split('/')[0];
const layerOf = (file) => LAYERS.findIndex((folders) => folders.includes(folderOf(file)));

const sources = readdirSync(join(root, 'src'), { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => {
    const text = readFileSync(join(root, 'src', file), 'utf8');
    const specifiers = [...text.matchAll(/(?:from |import[ (])'([^']+)'/g)].map(([, specifier]) => specifier);
    const imports = specifiers
      .filter((name) => name.startsWith('.'))
      .map((name) => join(dirname(file), name));
    return { file, text, specifiers, imports };
  });

const filesWhere = (test) => sources.filter(test).map(({ file }) => file);

// The linter rules out cycles.
describe('the source', () => {
  it('has every folder in a layer', () => {
    expect(sources.length).to.be.above(100);
    expect(filesWhere(({ file }) => layerOf(file) === -1)).to.eql([]);
  });

  it('imports down or sideways, and the features do not import each other', () => {
    const allowed = (from, to) =>
      folderOf(from) === folderOf(to) ||
      layerOf(to) < layerOf(from) ||
      (layerOf(to) === layerOf(from) && layerOf(from) !== 2);
    expect(
      sources.flatMap(({ file, imports }) =>
        imports.filter((to) => !allowed(file, to)).map((to) => `${file} -> ${to}`),
      ),
    ).to.eql([]);
  });

  it('keeps execa in process, and oclif in cli and commands', () => {
    const using = (name, folders) =>
      filesWhere(
        ({ file, specifiers }) =>
          specifiers.some((used) => used.startsWith(name)) && !folders.includes(folderOf(file)),
      );
    expect([...using('execa', ['process']), ...using('@oclif/', ['cli', 'commands'])]).to.eql([]);
  });

  it('lets a built-in adapter import only the SDK, the kit and its own folder', () => {
    const strays = sources
      .filter(({ file }) => /^adapters\/[^/]+\//.test(file))
      .flatMap(({ file, imports }) => {
        const own = `adapters/${file.split('/')[1]}/`;
        const shared = ['sdk/index.js', 'adapter-kit/index.js', FORKS[own]];
        return imports
          .filter((to) => !to.startsWith(own) && !shared.includes(to))
          .map((to) => `${file} -> ${to}`);
      });
    expect(strays).to.eql([]);
  });

  it('lists the adapter of every vendor folder', () => {
    const folders = new Set(sources.flatMap(({ file }) => /^adapters\/([^/]+)\//.exec(file)?.[1] ?? []));
    expect(builtInAdapters.map(({ profile }) => profile.id)).to.have.members([...folders]);
  });

  it('hands a plugin all that the kit exports, and has only types in the SDK', async () => {
    expect(HOOK_ARGUMENT.helpers).to.eql({ ...kit });
    expect(Object.keys(await import('../src/sdk/index.ts'))).to.eql([]);
  });

  it('names no vendor outside adapters and the wire protocols', () => {
    const names = new RegExp(
      `\\b(${builtInAdapters.map(({ profile }) => profile.id.split('-')[0]).join('|')})\\b(?<!the cursor)(?!: (page|pointer))`,
      'i',
    );
    const exempt = /^(adapters\/|model\/wire\/|sdk\/redirect)/;
    expect(filesWhere(({ file, text }) => !exempt.test(file) && names.test(text))).to.eql([]);
  });
});
