import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect } from 'chai';
import { requireRepository } from '../../../src/base/git/repository.ts';
import { setupAt } from '../../../src/guardrails/audit/earlier-setup.ts';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { readSarif } from '../../support/audit-reports.js';
import { hookOn, setUp } from '../../support/guardrails.js';
import { createWorld } from '../../support/world.js';

function commitAll(world) {
  world.git('add', '--all');
  world.git('commit', '--quiet', '--message', 'Start');
}

describe('the setup at an earlier commit', () => {
  const settings = (command) => JSON.stringify({ hooks: hookOn('PreToolUse', command) });
  const FILES = {
    '.gitignore': '*.local.json\n',
    '.claude/settings.json': settings('sh tools/guard.sh && npm run check'),
    '.codex/rules/team.rules': '# Rules\n',
    'tools/guard.sh': '. tools/lib.sh\n',
    'tools/lib.sh': 'exit 2\n',
    'tools/check.js': '// Checks.\n',
    'package.json': '{ "scripts": { "check": "node tools/check.js" } }',
    'shared/servers.json': '{}',
    'src/main.js': '// Works.\n',
  };
  const asItWas = (...names) => Object.fromEntries(names.map((name) => [name, FILES[name]]));
  const edit =
    (name, text = '{ }') =>
    (world) =>
      world.write(name, text);
  const remove = (name) => (world) => rmSync(world.path(name), { recursive: true });

  async function earlier(change) {
    const world = createWorld();
    for (const [name, text] of Object.entries(FILES)) world.write(name, text, 0o755);
    world.write('.claude/hooks/compiled', Buffer.from([0, 1]));
    symlinkSync('shared/servers.json', world.path('.mcp.json'));
    commitAll(world);
    change(world);
    const found = await setupAt(await requireRepository(world), 'HEAD', world.cwd, [claudeCode, codex]);
    const texts = Object.fromEntries(
      [...found.changed].map(([path, text]) => [relative(world.cwd, path), text]),
    );
    return { ...found, world, texts };
  }

  for (const [name, change, expected] of [
    ['nothing for a source file', edit('src/main.js'), {}],
    ['nothing for a workflow', edit('.github/workflows/ci.yml'), {}],
    ['nothing for an ignored file', edit('.claude/settings.local.json'), {}],
    ['a new file as absent', edit('.codex/config.toml', ''), { '.codex/config.toml': undefined }],
    ['a folder that is gone', remove('.codex'), asItWas('.codex/rules/team.rules')],
    ['what a hook loads', edit('tools/lib.sh'), asItWas('tools/lib.sh')],
    ['what a hook runs through npm', edit('tools/check.js'), asItWas('tools/check.js')],
    ['what a link leads to', edit('shared/servers.json'), asItWas('shared/servers.json')],
    [
      'the scripts of a hook that is gone',
      (world) => [edit('.claude/settings.json')(world), remove('tools')(world)],
      asItWas('.claude/settings.json', 'tools/guard.sh', 'tools/lib.sh', 'tools/check.js'),
    ],
  ])
    it(`has ${name}`, async () => expect((await earlier(change)).texts).to.eql(expected));

  it('has the permissions that a script had', async () => {
    const { changed, world } = await earlier(({ path }) => chmodSync(path('tools/guard.sh'), 0o644));
    expect([...changed.modes]).to.eql([[world.path('tools/guard.sh'), 0o755]]);
  });

  it('names a file that is no text', async () => {
    const { unread, world } = await earlier(edit('.claude/hooks/compiled'));
    expect(unread).to.eql([world.path('.claude/hooks/compiled')]);
  });
});

describe('harn audit --since', () => {
  it('says what is wrong with a ref, a shallow clone and a folder outside git', async () => {
    const world = createWorld();
    world.write('a', '');
    commitAll(world);
    const shallow = join(world.folder, 'shallow');
    world.git('clone', '--quiet', '--depth=1', `file://${world.cwd}`, shallow);
    for (const [folder, message] of [
      ['.', 'has no commit "nope"'],
      [shallow, 'is a shallow clone'],
      [world.bin, '--since needs a git repository'],
    ]) {
      const { code, stderr } = await world.harn(['audit', folder, '--since', 'nope']);
      expect([code, stderr.replace(/\s+/g, ' ').includes(message)], stderr).to.eql([2, true]);
    }
  });

  it('fails on the harm that a change opens, and shows the one that it opens and accepts', async () => {
    const world = createWorld({ vendors: true });
    setUp(world, 'codex', { deny: ['git push'] }, 'app');
    commitAll(world);
    setUp(world, 'codex', { deny: ['git diff'], allow: ['git push', 'npm publish'] }, 'app');
    world.write(
      '.harnery/config.jsonc',
      '{\n"accept": [{ "id": "harm-publish-codex", "reason": "For releases." }]}',
    );
    const inApp = { cwd: world.path('app') };
    const { code, json, stdout } = await world.harn(
      ['audit', '--adapter', 'codex', '--since', 'HEAD', '--json'],
      inApp,
    );
    const harms = (key) => json.results.filter((result) => result[key]).map(({ harm }) => harm);
    // An allowed `git push` can also run other programs, which opens further harms.
    expect(code).to.equal(1);
    expect(harms('worse')).to.include.members(['push', 'publish']);
    expect(harms('fails')).to.eql(harms('worse').filter((harm) => harm !== 'publish'));
    expect(json.results.filter(({ outcome, worse }) => outcome === 'unasked' && !worse)).not.to.eql([]);
    expect(json.everyday.filter(({ fails }) => fails).map(({ tried }) => tried)).to.eql(['git diff']);
    expect(json.since[0].changed).to.eql(['.codex/rules/team.rules']);

    const sarif = await world.harn(
      ['audit', '--format', 'sarif', '--merge', world.write('audit.json', stdout)],
      inApp,
    );
    const places = Object.fromEntries(readSarif(sarif.stdout).map(({ ruleId, place }) => [ruleId, place]));
    expect(places).to.include({
      push: 'app/.codex/rules/team.rules:2',
      'new-accept': '.harnery/config.jsonc:2',
    });
  });
});
