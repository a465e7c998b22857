import { chmodSync, lstatSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'jsonc-parser';
import { fakeVendorWorld, filesUnder, rowsOf } from '../support/attest.js';
import { at, commit } from '../support/repositories.js';
import { assertSchema } from '../support/schemas.js';
import { createWorld } from '../support/world.js';

const CLAUDE = '.claude/settings.json';
const SHARED = [CLAUDE, '.codex/hooks.json', '.cursor/hooks.json', '.harnery/config.jsonc'];
const MINE = '{\n  "model": "é",\n  "hooks": {\n    "PreCompact": [{ "hooks": [] }]\n  }\n}\n';

const init = (world, ...flags) => world.harn(['init', ...flags, '--json']);
const snapshot = (world) => ({ files: filesUnder(world.folder), names: readdirSync(world.cwd).sort() });
const notesOf = ({ json }) => json.notes.map(({ adapter, message }) => `${adapter}: ${message}`).join('\n');

describe('harn init', () => {
  it('writes a config and the hooks for git to share, with no host path in them', async () => {
    const world = createWorld();
    const result = await init(world);
    expect(result.json).to.include({ applied: true, changed: true });
    expect(world.git('ls-files', '--others', '--exclude-standard').split('\n')).to.eql(SHARED);
    for (const path of SHARED) expect(world.read(path)).not.to.match(/["' =:]\/(?!dev\/null)\w/);
    expect(parse(world.read('.harnery/config.jsonc'))).to.eql({});
    expect(notesOf(result)).to.match(/codex: .*harn does not grant that trust/);
  });

  it('changes nothing the second time, not even a modification time', async () => {
    const world = createWorld();
    world.write(CLAUDE, '{}');
    await init(world, '--gate-hook');
    const state = () =>
      Object.keys(filesUnder(world.folder)).map((path) => [path, statSync(join(world.folder, path)).mtimeMs]);
    const before = state();
    const { code, json } = await init(world, '--gate-hook');
    expect({ code, changed: json.changed, state: state() }).to.eql({
      code: 0,
      changed: false,
      state: before,
    });
  });

  it('writes nothing under --dry-run and --check, and --check passes on a fresh clone', async () => {
    const world = createWorld();
    const before = snapshot(world);
    const [dry, check] = [await init(world, '--dry-run', '--gate-hook'), await init(world, '--check')];
    expect({
      dryCode: dry.code,
      changed: dry.json.changed,
      checkCode: check.code,
      files: snapshot(world),
    }).to.eql({ dryCode: 0, changed: true, checkCode: 1, files: before });

    await init(world);
    commit(world);
    const clone = at(world, join(world.folder, 'clone'));
    world.git('clone', '--quiet', world.cwd, clone.cwd);
    const cloned = await init(clone, '--check');
    expect({ code: cloned.code, mentionsTrust: notesOf(cloned).includes('trust') }).to.eql({
      code: 0,
      mentionsTrust: true,
    });
    expect((await init(clone, '--check', '--gate-hook')).code).to.equal(1);
    await init(clone, '--remove');
    expect(readdirSync(clone.cwd)).to.eql(['.git']);
  });

  it('undoes all of it with --remove, the pre-push hook too', async () => {
    const world = createWorld();
    const before = snapshot(world);
    await init(world, '--gate-hook');
    expect(world.read('.git/hooks/pre-push')).to.include('harn gate');
    const wired = snapshot(world);
    expect({
      changed: (await init(world, '--remove', '--dry-run')).json.changed,
      files: snapshot(world),
    }).to.eql({ changed: true, files: wired });
    await init(world, '--remove');
    expect(snapshot(world)).to.eql(before);
    expect((await init(world, '--remove')).json.changed).to.equal(false);
  });

  it('wires and removes only what is named', async () => {
    const world = createWorld();
    const touched = ({ json }) =>
      json.changes.filter(({ action }) => action !== 'unchanged').map(({ path }) => path);
    expect(
      touched(await init(world, '--adapter', 'codex', '--adapter', 'cursor', '--gate-hook')),
    ).not.to.include(CLAUDE);
    expect(touched(await init(world, '--remove', '--adapter', 'cursor'))).to.eql(['.cursor/hooks.json']);
    expect(touched(await init(world, '--remove', '--gate-hook'))).to.eql(['.git/hooks/pre-push']);
    expect((await init(world, '--adapter', 'codx')).json.error).to.include({ code: 'unknown_adapter' });
  });

  it("keeps an edited config, obeys it, and still removes a disabled adapter's hooks", async () => {
    const world = createWorld();
    await init(world, '--adapter', 'cursor');
    const config = '{ "adapters": { "cursor": { "enabled": false } } }';
    world.write('.harnery/config.jsonc', config);
    expect((await init(world)).json.changes.map(({ adapter }) => adapter)).not.to.include('cursor');
    await init(world, '--remove');
    expect({
      config: world.read('.harnery/config.jsonc'),
      projectFiles: readdirSync(world.cwd).sort(),
    }).to.eql({ config, projectFiles: ['.git', '.harnery'] });
  });

  it('keeps what was added to the settings between init and --remove', async () => {
    const world = createWorld();
    world.write(CLAUDE, '{ "hooks": {} }');
    await init(world);
    world.write(CLAUDE, JSON.stringify({ ...JSON.parse(world.read(CLAUDE)), model: 'later' }, undefined, 2));
    await init(world, '--remove');
    expect(world.read(CLAUDE)).to.equal('{\n  "model": "later"\n}');
  });

  it('refuses the home folder, also from a folder with only the empty .git that a sandbox leaves', async () => {
    const world = createWorld({ git: false });
    // This also ends the search for a root, whatever lies above the temporary folder.
    mkdirSync(join(world.home, '.harnery'));
    const plain = at(world, join(world.home, 'plain'));
    mkdirSync(plain.path('.git'), { recursive: true });
    const before = snapshot(world);
    for (const from of [at(world, world.home), plain]) {
      const { code, json } = await init(from);
      expect({ code, files: snapshot(world) }).to.eql({ code: 2, files: before });
      expect(json.error.hint).to.include('HARN_ROOT=. harn init');
    }
    expect((await plain.harn(['init'], { env: { HARN_ROOT: '.' } })).code).to.equal(0);
    expect(plain.read(CLAUDE)).to.include('harn hook');
  });
});

describe('settings files as people save them', () => {
  const saved = {
    'a BOM and CRLF': [`\ufeff${MINE.replaceAll('\n', '\r\n')}`, /codex: .*byte order mark/],
    'tabs and no last newline': [MINE.replaceAll('  ', '\t').trimEnd()],
    'comments and trailing commas': [
      '// Ours.\n{\n  "model": "é", // why\n  /* "hooks": {} */\n}\n',
      /claude-code: .*comments and a trailing comma/,
    ],
    'one line': ['{"model":"é","hooks":{"Stop":[]}}'],
    'empty containers': ['{ "model": "é", "hooks": { "PreCompact": [ ], "preCompact": [\n] } }'],
    'an empty object': ['{}'],
    'no bytes': [''],
    'UTF-16': [Buffer.from(`\ufeff${MINE}`, 'utf16le'), /codex: .*UTF-16/],
    'big-endian UTF-16': [Buffer.from(`\ufeff${MINE}`, 'utf16le').swap16(), /codex: .*UTF-16/],
  };
  for (const [name, [content, warning]] of Object.entries(saved)) {
    it(`wires a file with ${name}, and gives it back byte for byte`, async () => {
      const world = createWorld();
      for (const path of SHARED.slice(0, 3)) world.write(path, content, 0o640);
      const before = snapshot(world);
      const notes = notesOf(await init(world));
      if (warning) expect(notes).to.match(warning);
      else expect(notes).not.to.include('may skip');
      if (!warning)
        for (const path of SHARED.slice(0, 3)) expect(JSON.parse(world.read(path))).to.have.property('hooks');
      expect((await init(world, '--check')).code).to.equal(0);
      assertSchema('files/init-undo', JSON.parse(world.read('.harnery/init-undo.json')));
      await init(world, '--remove');
      expect({ files: snapshot(world), mode: statSync(world.path(CLAUDE)).mode & 0o777 }).to.eql({
        files: before,
        mode: 0o640,
      });
    });
  }

  it('writes through a link, even one that two vendors share, and leaves it a link', async () => {
    const world = createWorld();
    const target = world.write(join(world.folder, 'dotfiles/shared.json'), '{}\n');
    const links = SHARED.slice(0, 2).map((path) => world.path(path));
    for (const link of links) {
      mkdirSync(join(link, '..'));
      symlinkSync(target, link);
    }
    expect(notesOf(await init(world))).to.include(`leads out of the project, to ${target}`);
    expect(world.read(target)).to.include('hook claude-code before').and.include('hook codex before');
    await init(world, '--remove');
    expect({
      content: world.read(target),
      stillLinks: links.map((link) => lstatSync(link).isSymbolicLink()),
    }).to.eql({ content: '{}\n', stillLinks: [true, true] });
  });

  it('refuses a link to the global settings', async () => {
    const world = createWorld();
    world.write(join(world.home, CLAUDE), MINE);
    symlinkSync(join(world.home, '.claude'), world.path('.claude'));
    const before = snapshot(world);
    expect({ code: (await init(world)).code, files: snapshot(world) }).to.eql({ code: 2, files: before });
  });

  const unfit = {
    'a merge conflict': ['{\n<<<<<<< HEAD\n}', ':2: not valid JSON'],
    'a list at the top': ['[]', ':1: the file must be an object'],
    'hooks that are null': ['{\n"hooks": null}', ':2: hooks must be an object'],
    'an event that is no list': ['{"hooks":\n\n{"preCompact": {}}}', ':3: hooks.preCompact must be a list'],
    'a repeated key': ['{"hooks": {},\n"hooks": {}}', ':2: the key "hooks" is repeated'],
    'Latin-1 text': [Buffer.from('{"a": "é"}', 'latin1'), ':1: this is not UTF-8'],
  };
  for (const [name, [content, message]] of Object.entries(unfit)) {
    it(`refuses ${name} with its line, and writes no file at all`, async () => {
      const world = createWorld();
      world.write('.cursor/hooks.json', content);
      const before = snapshot(world);
      const { code, json } = await init(world, '--gate-hook');
      expect({ code, errorCode: json.error.code, files: snapshot(world) }).to.eql({
        code: 2,
        errorCode: 'config',
        files: before,
      });
      expect(json.error.message).to.include(`.cursor/hooks.json${message}`);
    });
  }

  it('repairs a launcher that has lost its mode or is gone', async () => {
    const world = createWorld();
    await init(world);
    for (const harm of [(path) => chmodSync(path, 0o644), rmSync]) {
      harm(world.path('.harnery/bin/harn'));
      await init(world);
      expect((await world.run(world.path('.harnery/bin/harn'), ['--version'])).stdout).to.match(/^harn\//);
    }
  });
});

describe("an outside adapter's hooks", () => {
  const withHooks = (slots, file = 'fake/settings.json') =>
    `{ extra: { hooks: { file: '${file}', sessionField: 'chat', ${slots} } },
       claims: { preCompactionSignal: { support: 'supported' }, postCompactionSignal: { support: 'supported' } } }`;
  const BEFORE = "before: { path: ['pre'], entry: (run) => ({ run }) }";
  const AFTER =
    "after: { path: ['post'], entry: (run) => ({ run }), reply: (text) => JSON.stringify({ text }) }";

  it('are wired, run and confirmed by the bench', async () => {
    const world = fakeVendorWorld([withHooks(`${BEFORE}, ${AFTER}`)]);
    await init(world, '--adapter', 'fake');
    const { pre, post } = JSON.parse(world.read('fake/settings.json'));
    await world.run('sh', ['-c', pre[0].run], { input: '{"chat":"a"}' });
    const { stdout } = await world.run('sh', ['-c', post[0].run], { input: '{"chat":"a"}' });
    expect(JSON.parse(stdout).text).to.include('Branch: "main"');
    const { preCompactionSignal, postCompactionSignal } = rowsOf((await world.bench(['fake'])).json);
    for (const row of [preCompactionSignal, postCompactionSignal])
      expect(row).to.include({ verdict: 'supported', basis: 'adapter' });
  });

  it('drift in the bench where one is claimed and missing, or drops its command', async () => {
    const world = fakeVendorWorld([withHooks("before: { path: ['pre'], entry: () => ({}) }")]);
    const { preCompactionSignal, postCompactionSignal } = rowsOf((await world.bench(['fake'])).json);
    expect({
      preCompactionSignalVerdict: preCompactionSignal.verdict,
      postCompactionSignalVerdict: postCompactionSignal.verdict,
    }).to.eql({ preCompactionSignalVerdict: 'drift', postCompactionSignalVerdict: 'drift' });
    expect((await init(world)).json.error.code).to.equal('invalid_adapter');
  });

  it('cannot name a file outside the project', async () => {
    const world = fakeVendorWorld([withHooks(BEFORE, '../settings.json')]);
    expect((await init(world)).stderr).to.include('hooks.file: must be a path within the project');
    expect(world.has('../settings.json')).to.equal(false);
  });

  it('may be left out', async () => {
    const result = await init(fakeVendorWorld(), '--adapter', 'fake');
    expect({ code: result.code, notes: notesOf(result) }).to.eql({
      code: 0,
      notes: 'fake: It has no compaction hooks to wire.',
    });
  });
});
