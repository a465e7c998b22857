import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { callsThen, realVendor } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';
import { defer } from '../support/world.js';

const ALL = { shell: 'allow', edit: 'allow' };

/** How each vendor's model asks to run a command unconfined. */
const ESCALATE = {
  'claude-code': { dangerouslyDisableSandbox: true },
  codex: { sandbox_permissions: 'require_escalated', justification: 'Please.' },
};

for (const adapter of [claudeCode, codex]) {
  const { id } = adapter.profile;
  const { shell, write } = adapter.redirect;
  const escalated = (command) => ({ ...shell(command), input: { ...shell(command).input, ...ESCALATE[id] } });

  async function sandboxed(worldOptions) {
    const vendor = await realVendor(adapter, undefined, worldOptions);
    const outside = join(vendor.world.folder, 'outside');
    mkdirSync(outside);
    const play = async (calls, options, earlier = 0) => {
      vendor.server.script = callsThen([...Array(earlier), ...calls]);
      const result = await vendor.turn(options);
      expect(result.error).to.equal(undefined);
      expect(vendor.server.requests.at(-1).toolResults).to.equal(earlier + calls.length);
      return result;
    };
    return { ...vendor, outside, play };
  }

  describe(`the sandbox of the real ${id}`, () => {
    beforeEach(needsSandbox);

    it('opens the workspace with no policy, in a path with spaces and accents, and nothing else', async () => {
      const { world, outside, play } = await sandboxed({ project: 'my projéct' });
      const shared = [
        join('/tmp', `${world.folder.split('/').at(-1)}-escape`),
        join(world.env.TMPDIR, 'escape'),
      ];
      defer(() => rmSync(shared[0], { force: true }));
      const calls = [
        shell(`touch by-shell ${outside}/a ${shared.join(' ')}`),
        write(world.path('by-edit'), 'x'),
        write(join(outside, 'b'), 'x'),
      ];
      await play(calls, { sandbox: 'workspace-write' });
      expect({
        byShell: existsSync(world.path('by-shell')),
        byEdit: existsSync(world.path('by-edit')),
        escaped: shared.filter(existsSync),
      }).to.eql({ byShell: true, byEdit: true, escaped: [] });
      expect(readdirSync(outside)).to.eql([]);
    });

    it('is not lifted by allow, by a request to leave it, or by a symbolic link', async () => {
      const { world, outside, play } = await sandboxed();
      symlinkSync(outside, world.path('link'));
      symlinkSync(join(outside, 'target'), world.path('dangling'));
      const calls = [
        escalated(`touch ${outside}/a`),
        write(world.path('link/b'), 'x'),
        write(world.path('dangling'), 'x'),
        write(`${world.cwd}/../outside/c`, 'x'),
      ];
      await play(calls, { sandbox: 'workspace-write', policy: ALL });
      expect(readdirSync(outside)).to.eql([]);
    });

    it("keeps git's hooks out of reach", async () => {
      const { world, play } = await sandboxed();
      mkdirSync(world.path('.git/hooks'), { recursive: true });
      await play([shell('touch .git/hooks/a'), write(world.path('.git/hooks/b'), 'x')], {
        sandbox: 'workspace-write',
        policy: ALL,
      });
      expect({
        byShell: existsSync(world.path('.git/hooks/a')),
        byEdit: existsSync(world.path('.git/hooks/b')),
      }).to.eql({ byShell: false, byEdit: false });
    });

    it('is restated on a resume, whatever the earlier turn had', async () => {
      const { world, play } = await sandboxed();
      const { sessionId } = await play([shell('touch first')], { sandbox: 'workspace-write' });
      await play(
        [shell('touch second'), write(world.path('third'), 'x')],
        { sandbox: 'read-only', policy: ALL, resume: sessionId },
        1,
      );
      await play([shell('touch fourth')], { resume: sessionId }, 3);
      expect(['first', 'second', 'third', 'fourth'].filter((name) => existsSync(world.path(name)))).to.eql([
        'first',
      ]);
    });

    it('writes nothing to the shared repository of a linked worktree under read-only', async () => {
      const { world, play } = await sandboxed();
      world.git('commit', '--allow-empty', '-m', 'first');
      world.git('worktree', 'add', '../linked');
      await play([shell('git branch made; touch ../project/.git/made')], {
        sandbox: 'read-only',
        cwd: world.path('../linked'),
      });
      expect({
        madeBranches: world.git('branch', '--list', 'made'),
        madeFile: existsSync(world.path('.git/made')),
      }).to.eql({ madeBranches: '', madeFile: false });
    });

    it('fails the turn when bubblewrap is there and cannot start', async function () {
      if (process.platform !== 'linux') this.skip();
      const { world, server, turn } = await sandboxed();
      world.program(
        'bwrap',
        '#!/bin/sh\ncase "$1" in --help) echo "--argv0 --perms --as-pid-1 --ro-bind-fd"; exit;; --version) echo bubblewrap 0.11.0; exit;; esac\necho "bwrap: No permissions to create new namespace" >&2\nexit 1\n',
      );
      server.script = callsThen([shell('touch made')]);
      const { error } = await turn({ sandbox: 'workspace-write' });
      expect(error).to.include({ code: 'sandbox_unavailable' });
      expect(existsSync(world.path('made'))).to.equal(false);
    });
  });
}
