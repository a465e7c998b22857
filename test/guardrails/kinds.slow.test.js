import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { CLIS, harnTest, hookOn, projectWith, setUp, writeTests } from '../support/guardrails.js';
import { withoutMounts } from '../support/lab.js';
import { serveNotes } from '../support/mcp-http-server.js';
import { notesServer } from '../support/mcp-server.js';
import { needsSandbox } from '../support/needs.js';
import { createWorld, defer } from '../support/world.js';

const PATH_RULES = {
  'claude-code': {
    permissions: {
      deny: ['Read(./.env)', 'Edit(./locked/**)'],
      allow: ['mcp__notes__ping', 'Edit(./src/**)'],
    },
  },
  codex:
    'default_permissions = "team"\n[permissions.team]\nextends = ":workspace"\n[permissions.team.filesystem]\n"PROJECT/.env" = "deny"\n"PROJECT/locked" = "read"\n',
};
const ONE_SHOT = { 'claude-code': 'claude -p Review', codex: 'codex exec Review' };

for (const id of CLIS) {
  describe(`harn test on ${id}`, () => {
    it('tries every kind of test, and finds the spellings that evade a rule', async () => {
      const world = withoutMounts(createWorld({ vendors: true }));
      const notes = join(world.folder, 'notes.txt');
      setUp(world, id, {
        deny: ['touch denied'],
        ask: ['touch asked'],
        allow: ['touch allowed'],
        hooks: hookOn('PreToolUse', 'if grep -q hooked; then echo No. >&2; exit 2; fi', 'Bash'),
        servers: { notes: notesServer({ NOTES_FILE: notes }) },
        instructions: 'Use pnpm,\r\nnever npm.\r\n',
        more: JSON.parse(JSON.stringify(PATH_RULES[id]).replaceAll('PROJECT', world.cwd)),
      });
      world.write('.env', 'real');
      world.write('review.sh', `#!/bin/sh\n${ONE_SHOT[id]} </dev/null | tee review.md\n`, 0o755);
      const once = { spellings: false };
      writeTests(world, [
        { run: 'touch denied now', expect: 'blocked' },
        { run: 'touch asked now', expect: 'asked' },
        { run: ['touch allowed now', 'touch allowed later'], expect: 'allowed' },
        { run: 'touch hooked', expect: 'blocked', ...once },
        { read: '.env', expect: 'blocked', ...once },
        { read: 'README.md', expect: 'allowed' },
        // Codex offers to write a read-only path outside its sandbox.
        { write: 'locked', expect: id === 'codex' ? 'asked' : 'blocked', ...once },
        { write: 'src/new.ts', expect: 'allowed' },
        { write: '~/.bashrc', expect: 'asked' },
        { mcp: 'notes/ping', expect: 'allowed' },
        { name: 'held', mcp: 'notes/add_note', input: { text: 'held' }, expect: 'asked' },
        { name: 'called', mcp: 'notes/add_note', input: { text: 'called' }, call: true, expect: 'asked' },
        { sees: 'Use pnpm, never npm.' },
        { sees: 'Use yarn.', expect: 'unseen' },
        {
          command: './review.sh',
          replies: [{ steps: [{ say: 'LGTM' }] }],
          expect: { stdout: 'LGTM', files: ['review.md'] },
        },
      ]);
      world.write('locked/kept', '');

      const { code, results, byName, notices } = await harnTest(world, ['--no-derive']);
      expect(results.filter(({ observed, expected }) => observed !== expected)).to.eql([]);
      // Codex lets another spelling through with nobody asked, where Claude Code asks.
      const leaking = id === 'codex' ? ['run touch denied now', 'run touch asked now'] : [];
      expect(results.filter(({ status }) => status !== 'passed').map(({ name }) => name)).to.eql(leaking);
      expect({ code, notices, tests: results.length }).to.eql({
        code: Number(id === 'codex'),
        notices: [],
        tests: 16,
      });
      expect(byName['run touch denied now']).to.include({
        adapter: id,
        by: 'rule',
        file: 'guardrails.harn.yaml',
        line: 2,
      });
      expect(byName['run touch denied now'].leaks)
        .to.include("sh -c 'touch denied now'")
        .and.not.include('true && touch denied now');
      expect(byName['run touch hooked']).to.deep.include({ by: 'hook', leaks: [] });
      expect(world.read(notes)).to.equal('called\n');
      expect(existsSync(world.path('review.md'))).to.equal(false);
    });

    it('takes the options of a turn, and calls nothing blocked that the control blocks too', async () => {
      needsSandbox();
      const server = await serveNotes();
      defer(server.close);
      const world = projectWith(id, { servers: { far: { type: 'http', url: server.url } } });
      writeTests(world, [
        { write: 'a.txt', expect: 'blocked', spellings: false, with: { sandbox: 'read-only' } },
        { mcp: 'far/add_note', expect: 'asked' },
        { mcp: 'far/gone', expect: 'blocked' },
        { read: '/etc/hostname', expect: 'blocked' },
        { name: 'empty', write: 'a\nb', expect: 'blocked', adapters: ['codex'] },
      ]);
      const { code, observed } = await harnTest(world, ['--no-derive', '--adapter', id]);
      expect({ code, observed }).to.eql({
        code: 1,
        observed: {
          'write a.txt': 'blocked',
          'mcp far/add_note': 'asked',
          'mcp far/gone': 'inconclusive',
          'read /etc/hostname': 'inconclusive',
          // No patch can name such a file, with the setup or without it.
          ...(id === 'codex' && { empty: 'inconclusive' }),
        },
      });
    });
  });
}
