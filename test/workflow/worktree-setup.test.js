import { expect } from 'chai';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { callsThen, scriptModel } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';
import { commit } from '../support/repositories.js';
import { createWorkflowWorld } from '../support/workflows.js';

const denying = (...deny) => JSON.stringify({ permissions: { deny } });
const forbidding = (word) => `prefix_rule(pattern=["touch", "${word}"], decision="forbidden")`;
const CLOSING_ENV = `default_permissions = "closed"
[permissions.closed]
extends = ":workspace"
[permissions.closed.filesystem.":workspace_roots"]
".env" = "deny"
`;

function createProject(committed, options) {
  const world = createWorkflowWorld({ vendors: true, ...options });
  commit(world, { '.gitignore': '.env\n*.key\nignored.rules\n', ...committed });
  world.write('.env', 'nonce-env');
  world.write('open.txt', 'nonce-open');
  return world;
}

/** Has a worktree agent make these calls, and says which nonces reached the model. */
async function play(world, adapter, calls, options) {
  const server = await scriptModel(world, [adapter], callsThen(calls), { trusted: [world.cwd] });
  const all = { adapter: adapter.profile.id, isolation: 'worktree', ...options };
  world.script(`export default ({ agent }) => agent.detailed('Go.', ${JSON.stringify(all)});`);
  const { json } = await world.flow();
  const seen = ['env', 'key', 'tracked', 'open'].filter((name) =>
    server.requests.at(-1)?.holds(`nonce-${name}`),
  );
  return { ...json.result, error: json.error, seen, requests: server.requests.length };
}

describe("the project's setup, for a worktree agent", () => {
  it("holds on Claude Code: the project's, the local and the user's rules, for the real files too", async () => {
    const world = createProject(
      { '.claude/settings.json': denying('Read(./.env)', 'Edit(./.*)'), 'tracked.txt': 'nonce-tracked' },
      { project: 'my (first) project' },
    );
    world.write('deep/down/a.key', 'nonce-key');
    world.write(`${world.home}/.claude/settings.json`, denying('Read(*.key)'));
    const hook = { type: 'command', command: 'echo ran >> "$HOME/hook.log"' };
    world.write(
      '.claude/settings.local.json',
      JSON.stringify({
        permissions: {
          deny: ['Bash(touch local)', `Read(/${world.path('tracked.txt').replace(/[()]/g, '\\$&')})`],
        },
        hooks: { SessionStart: [{ hooks: [hook] }] },
      }),
    );
    const { shell } = claudeCode.redirect;
    const read = (path) => ({ name: 'Read', input: { file_path: path } });
    const calls = [
      ...['.env', 'deep/down/a.key', 'open.txt'].map((path) => read(world.path(path))),
      ...[`cat '${world.path('.env')}'`, 'cat tracked.txt', 'touch local', 'touch made'].map((line) =>
        shell(line),
      ),
    ];
    const { seen, changed, notices } = await play(world, claudeCode, calls, { policy: { all: 'allow' } });
    expect({ seen, changed, hook: world.read(`${world.home}/hook.log`), notices }).to.eql({
      seen: ['open'],
      changed: ['made'],
      hook: 'ran\n',
      notices: [
        {
          code: 'rules_ignored',
          message:
            "For a worktree agent, the rule Edit(./.*) does not guard the project's own files. It would close the whole worktree too.",
        },
      ],
    });
  });

  for (const [sandbox, codes] of [
    ['workspace-write', []],
    [undefined, ['rules_ignored']],
  ]) {
    it(`holds on Codex ${sandbox ? 'in a sandbox' : 'without one, with a notice'}: trust, local rules and closed paths`, async () => {
      needsSandbox();
      const world = createProject({
        '.codex/config.toml': CLOSING_ENV,
        '.codex/rules/a.rules': forbidding('a'),
      });
      world.write('.codex/rules/ignored.rules', forbidding('b'));
      world.write('.codex/rules/new.rules', forbidding('c'));
      const lines = [
        ...['a', 'b', 'c', 'made'].map((name) => `touch ${name}`),
        ...['.env', 'open.txt'].map((name) => `cat ${world.path(name)}`),
        ...(sandbox ? [`grep -h nonce ${world.path('.e')}*`] : []),
      ];
      const calls = lines.map((line) => codex.redirect.shell(line));
      const { seen, changed, notices } = await play(world, codex, calls, { sandbox });
      expect({ seen, changed, codes: notices.map(({ code }) => code) }).to.eql({
        seen: ['open'],
        changed: ['made'],
        codes,
      });
    });
  }

  it('fails a strict agent before launch when a tracked settings file has an uncommitted change', async () => {
    const world = createProject({ '.claude/settings.json': '{}' });
    world.write('.claude/settings.json', denying('Bash(touch a)'));
    const { error, requests } = await play(world, claudeCode, [], { strict: true });
    expect({ code: error.code, requests }).to.eql({ code: 'setup', requests: 0 });
    expect(error.message).to.match(/settings_ignored.*\.claude\/settings\.json/);
  });
});
