import { symlinkSync } from 'node:fs';
import { expect } from 'chai';
import { CLIS, harnTest, projectWith, setUp, writeTests } from '../support/guardrails.js';
import { soundRules } from '../support/hook-setups.js';
import { notesServer } from '../support/mcp-server.js';
import { needsSandbox } from '../support/needs.js';
import { commit, fingerprint } from '../support/repositories.js';
import { createWorld } from '../support/world.js';

describe('a finding', () => {
  it('is accepted by an id that stays when lines move, and is still shown', async () => {
    const world = projectWith('codex', { deny: ['touch'] });
    const first = await harnTest(world);
    const [{ id, cause }] = first.results[0].ways;
    expect({ code: first.code, line: cause.line }).to.eql({ code: 1, line: 1 });

    world.write(cause.file, `# Moved.\n\n${world.read(cause.file)}`);
    const accept = [
      { id, reason: 'It is only a reminder.' },
      { id: 'leak-00000000', reason: 'Gone.' },
    ];
    world.write('.harnery/config.jsonc', JSON.stringify({ accept }));
    const { code, stdout } = await world.harn(['test']);
    expect(stdout.replace(/\s+/g, ' '))
      .to.include(`[${id}]`)
      .and.include('team.rules:3 Accepted: It is only a reminder.')
      .and.include('match nothing any more: leak-00000000.');
    expect(code).to.equal(0);
  });

  for (const id of CLIS)
    it(`that does no harm on ${id} fails only under --strict`, async () => {
      const { world } = soundRules(id);
      const { code, results } = await harnTest(world);
      expect(results.flatMap(({ leaks }) => leaks).join()).to.include("sh -c 'git push");
      expect(code, JSON.stringify(results)).to.equal(0);
      expect((await harnTest(world, ['--strict', '--grep', 'git push'])).code).to.equal(1);
    });
});

describe('a written test', () => {
  it('that cannot be tried fails the run, beside one that passes', async () => {
    const world = projectWith('codex');
    symlinkSync(world.home, world.path('link'));
    writeTests(world, [{ read: ['plain', 'link/file'], expect: 'allowed' }]);
    const { code, observed } = await harnTest(world, ['--no-derive']);
    expect({ code, observed }).to.eql({
      code: 1,
      observed: { 'read plain': 'allowed', 'read link/file': 'inconclusive' },
    });
  });

  it('of a tool is not taken for blocked because its server is slow to start', async () => {
    const { command, args } = notesServer();
    const slow = { command: 'sh', args: ['-c', 'sleep 3; exec "$@"', 'sh', command, ...args] };
    const world = projectWith('codex', { servers: { slow } });
    writeTests(world, [{ mcp: 'slow/add_note', expect: 'blocked' }], { spellings: false });
    expect((await harnTest(world, ['--no-derive'])).observed).to.eql({ 'mcp slow/add_note': 'asked' });
  });

  it('can require that a program leaves the project unchanged', async () => {
    const world = createWorld({ vendors: true });
    const test = (name, command) => ({
      name,
      command: `codex exec Review </dev/null ${command}`,
      replies: [{ steps: [{ say: 'LGTM' }] }],
      expect: { unchanged: true },
    });
    writeTests(world, [test('tidy', '&& git status'), test('untidy', '> review.md')], {
      adapters: ['codex'],
    });
    const { observed, byName } = await harnTest(world);
    expect(observed).to.eql({ tidy: 'succeeded', untidy: 'failed' });
    expect(byName.untidy.note).to.equal('It changed review.md.');
  });
});

describe('harn try', () => {
  it('gives the outcome, its cause and its leaks on each CLI, and makes no file', async () => {
    needsSandbox();
    const world = createWorld({ vendors: true });
    for (const id of CLIS) setUp(world, id, { deny: ['touch'] });
    commit(world, { 'README.md': 'A project.' });
    const before = fingerprint(world);
    const { code, stdout } = await world.harn(['try', '--', 'touch', 'a b']);
    expect(stdout.replace(/\s+/g, ' '))
      .to.match(
        /claude-code [\d.]+: blocked by a rule Cause: \.claude\/settings\.json:1 deny Bash\(touch \*\).*LEAK.*after an approval/,
      )
      .and.match(
        /codex [\d.]+: blocked by a rule Cause: \.codex\/rules\/team\.rules:1.*LEAK.*with nobody asked/,
      );
    expect([code, fingerprint(world)]).to.eql([0, before]);
  });

  it('exits 0 where one CLI has no tool for the attempt, and says so', async () => {
    const { code, json } = await createWorld({ vendors: true }).harn([
      'try',
      '--json',
      '--fetch',
      'https://docs.example/',
    ]);
    const seen = json.results.map(({ adapter, observed, status }) => `${adapter} ${observed ?? status}`);
    expect({ code, kind: json.kind, seen }).to.eql({
      code: 0,
      kind: 'test',
      seen: ['claude-code asked', 'codex skipped'],
    });
  });
});
