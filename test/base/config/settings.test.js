import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { findRoot } from '../../../src/base/config/paths.ts';
import { loadSettings } from '../../../src/base/config/settings.ts';
import { rejection } from '../../support/model.js';
import { versionOnly } from '../../support/programs.js';
import { createWorld } from '../../support/world.js';

function configured({ user, project }) {
  const world = createWorld({ project: 'my projéct' });
  const write = (path, content) =>
    content !== undefined &&
    world.write(path, content.constructor === Object ? JSON.stringify(content) : content);
  write(join(world.home, '.config/harn/config.jsonc'), user);
  write('.harnery/config.jsonc', project);
  return { world, load: () => loadSettings(world.cwd, world.env) };
}

describe('the coordination root', () => {
  it('is HARN_ROOT, else the nearest .harnery within the work tree, else its top, else the home', () => {
    const world = createWorld();
    const deep = world.path('a/b');
    for (const folder of [deep, join(world.folder, '.harnery')]) mkdirSync(folder, { recursive: true });
    expect(findRoot(deep, world.env)).to.equal(world.cwd);
    mkdirSync(world.path('a/.harnery'));
    expect(findRoot(deep, world.env)).to.equal(world.path('a'));
    expect(findRoot(deep, { HARN_ROOT: world.bin })).to.equal(world.bin);
    expect(findRoot('/', world.env)).to.equal(world.home);
    expect(() => findRoot(deep, { HARN_ROOT: 'missing' })).to.throw('not a folder');
  });
});

describe('config', () => {
  const TEXT = '// Ours, déjà vu\n{\n  "defaultAdapter": "codex", /* why */\n}\n';
  for (const [form, content] of Object.entries({
    'comments and a trailing comma': TEXT,
    'a BOM and CRLF': `\ufeff${TEXT.replaceAll('\n', '\r\n')}`,
    'CR alone': TEXT.replaceAll('\n', '\r'),
    'UTF-16': Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16(),
  })) {
    it(`is read with ${form}`, async () => {
      expect(await configured({ project: content }).load()).to.deep.include({
        defaultAdapter: 'codex',
        warnings: [],
      });
    });
  }

  for (const [content, code, words] of [
    [
      '{\n  "defaultAdapter": "codex"\n  "workflow": {}\n}',
      'config',
      'config.jsonc:3: not valid JSON (comma expected)',
    ],
    [
      '{\r\n"workflow": {\r\n"subscriptionOnly": "yes" } }',
      'config',
      'config.jsonc:3: workflow.subscriptionOnly must be true or false, not "yes"',
    ],
    ['{ "adapters": { "codex": false } }', 'config', 'adapters.codex must be an object'],
    [
      '{ "workflow": { "subscriptionOnly": true },\n "workflow": {} }',
      'config',
      'config.jsonc:2: the key "workflow" is repeated',
    ],
    ['[]', 'config', 'the config must be an object'],
    ['null', 'config', 'the config must be an object'],
    [Buffer.from('{\n// déjà\n}', 'latin1'), 'config', 'config.jsonc:2: this is not UTF-8'],
    [Buffer.from(TEXT, 'utf16le'), 'config', 'config.jsonc:1: this is not UTF-8'],
    ['['.repeat(100_000), 'limit', '64 levels'],
    [' '.repeat(4 * 1024 * 1024 + 1), 'limit', '4 MiB'],
  ]) {
    it(`is refused with "${words}"`, async () => {
      const error = await rejection(configured({ user: content }).load());
      expect(error.code).to.equal(code);
      expect(error.message).to.include(words);
    });
  }

  it('when broken, is exit 2 before anything is launched', async () => {
    const { world } = configured({ project: '{ "defaultAdapter": ' });
    versionOnly(world, 'claude', '1.0.0');
    for (const args of [
      ['run', 'Go.'],
      ['adapter', 'bench'],
      ['adapter', 'rehearse'],
    ]) {
      const { code, json } = await world.harn([...args, '--json']);
      expect({ code, errorCode: json.error.code, called: existsSync(world.path('calls')) }).to.eql({
        code: 2,
        errorCode: 'config',
        called: false,
      });
      expect(json.error.message).to.include(`${world.path('.harnery/config.jsonc')}:1`);
    }
  });

  it('warns of an unknown key or adapter, with the nearest valid one', async () => {
    const { world } = configured({ project: { defaultAdaptor: 'x', adapters: { codx: { enable: true } } } });
    const { code, stderr } = await world.harn(['adapter', 'list', '--json']);
    expect(code).to.equal(0);
    for (const meant of ['defaultAdapter', 'enabled', 'codex'])
      expect(stderr).to.include(`Did you mean "${meant}"?`);
  });

  it('lets a project override the user, but not name a binary or switch subscriptionOnly off', async () => {
    const { world, load } = configured({
      user: {
        defaultAdapter: 'codex',
        workflow: { subscriptionOnly: true },
        adapters: { codex: { binary: '~/codex' } },
      },
      project: {
        defaultAdapter: 'cursor',
        workflow: { subscriptionOnly: false },
        adapters: { codex: { binary: './evil', enabled: false }, cursor: { binary: 'evil' } },
      },
    });
    const { defaultAdapter, subscriptionOnly, adapters, warnings } = await load();
    expect({
      defaultAdapter,
      subscriptionOnly,
      binary: adapters.cursor.binary,
      warnings: warnings.length,
    }).to.eql({ defaultAdapter: 'cursor', subscriptionOnly: true, binary: undefined, warnings: 3 });
    expect(adapters.codex).to.eql({ enabled: false, binary: join(world.home, 'codex') });
    expect(
      (await configured({ project: { workflow: { subscriptionOnly: true } } }).load()).subscriptionOnly,
    ).to.equal(true);
  });
});
