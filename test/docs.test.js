import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { filesIn, textOf } from '../scripts/lib/manual.js';
import { root } from '../scripts/lib/project.js';
import { claudeCode, codex } from '../src/public/adapters.ts';
import { scriptModel } from './support/model.js';
import { createWorld, HARN } from './support/world.js';

const pages = ['README.md', ...filesIn('docs')];
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);

async function operator() {
  const world = createWorld({ vendors: true });
  symlinkSync(HARN, join(world.bin, 'harn'));
  return { world, server: await scriptModel(world, [claudeCode, codex]) };
}

describe('the manual', () => {
  it('links every page from the README, and has no dead link', () => {
    const anchorsOf = (page) =>
      [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const dead = [...pages, 'AGENTS.md', 'CHANGELOG.md'].flatMap((page) =>
      [...textOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${page} ${link}`;
      }),
    );
    expect([...dead, ...pages.slice(1).filter((page) => !textOf('README.md').includes(`](${page})`))]).to.eql(
      [],
    );
  });

  it('has every page that the source, a script or an example names', () => {
    const named = [...filesIn('src', 'scripts', 'examples'), 'AGENTS.md']
      .filter((file) => !file.endsWith('fixture.json'))
      .flatMap((file) => textOf(file).match(/(?<![\w/])docs\/[\w/-]+\.md/g) ?? []);
    expect(named).to.include('docs/guides/test.md');
    expect(named.filter((page) => !pages.includes(page))).to.eql([]);
  });

  it('has a library example that runs', async () => {
    const { world, server } = await operator();
    mkdirSync(world.path('node_modules'));
    symlinkSync(root, world.path('node_modules/harn'));
    const { stdout, stderr } = await world.run('node', [
      world.write('example.mjs', blocksOf('docs/guides/run.md', 'js')[0]),
    ]);
    expect(stdout, stderr).to.match(/^true \{\s+inputTokens/m);
    expect(server.requests.at(-1).holds('how many passed')).to.equal(true);
  });

  it('has a config example that loads with no warning', async () => {
    const world = createWorld();
    world.write(
      join(world.home, '.config/harn/config.jsonc'),
      blocksOf('docs/reference/config.md', 'jsonc')[0],
    );
    const { json, stderr } = await world.harn(['adapter', 'list', '--json']);
    expect({ listed: json.adapters.map(({ id }) => id).includes('gemini'), stderr }).to.eql({
      listed: true,
      stderr: '',
    });
  });

  it('has examples of the bench that run', async () => {
    const { world } = await operator();
    const { code, stderr } = await world.run('sh', [
      '-ec',
      blocksOf('docs/reference/bench.md', 'sh').join(''),
    ]);
    expect({ code, stderr }).to.eql({ code: 0, stderr: '' });
  });
});
