import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { root } from '../scripts/lib/project.js';
import { HOOK_ARGUMENT } from '../src/catalog/registry/contribution.ts';
import { builtInAdapters } from '../src/public/adapters.ts';
import * as kit from '../src/sdk/kit/index.ts';

/** From the ground up. A folder imports only those below it, and those before it in a list of its own floor. */
const FLOORS = [
  ['base'],
  ['sdk'],
  ['turn', 'adapters'],
  ['lab', 'catalog'],
  ['guardrails', 'rehearse', 'bench', 'attest', 'workflow', 'gate', 'setup'],
  ['compare'],
  [['public', 'cli', 'commands']],
];

/** A CLI that is a fork of another shares one file of that adapter, as a plugin could depend on another. */
const FORKS = { 'adapters/kilo/': 'adapters/opencode/family.js' };

const folderOf = (file) => file.split('/')[0];
const floorOf = (file) => FLOORS.findIndex((folders) => folders.flat().includes(folderOf(file)));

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
  it('has every folder on a floor', () => {
    expect(sources.length).to.be.above(100);
    expect(readdirSync(join(root, 'src'))).to.have.members(FLOORS.flat(2));
  });

  it('imports only downwards, types included', () => {
    const [order] = FLOORS.at(-1);
    const allowed = (from, to) =>
      folderOf(from) === folderOf(to) ||
      floorOf(to) < floorOf(from) ||
      (order.includes(folderOf(to)) && order.indexOf(folderOf(to)) < order.indexOf(folderOf(from)));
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
          specifiers.some((used) => used.startsWith(name)) &&
          !folders.some((folder) => file.startsWith(`${folder}/`)),
      );
    expect([...using('execa', ['base/process']), ...using('@oclif/', ['cli', 'commands'])]).to.eql([]);
  });

  it('lets a built-in adapter import only the SDK, the kit and its own folder', () => {
    const strays = sources
      .filter(({ file }) => /^adapters\/[^/]+\//.test(file))
      .flatMap(({ file, imports }) => {
        const own = `adapters/${file.split('/')[1]}/`;
        const shared = ['sdk/index.js', 'sdk/kit/index.js', FORKS[own]];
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
    const exempt = /^(adapters\/|lab\/model\/wire\/|sdk\/redirect)/;
    expect(filesWhere(({ file, text }) => !exempt.test(file) && names.test(text))).to.eql([]);
  });
});
