import { expect } from 'chai';
import { CLIS, harnTest, hookOn, projectWith, writeTests } from '../support/guardrails.js';
import { loadedFilesProject, serversProject } from '../support/tool-setups.js';

const withStatus = (results, wanted) =>
  results.flatMap(({ name, status, observed }) => (status === wanted ? `${name}: ${observed}` : []));

for (const id of CLIS) {
  const isClaude = id === 'claude-code';

  describe(`harn test with odd MCP servers on ${id}`, () => {
    it('passes sound ones, and leaves untried those that want a login or a variable', async () => {
      const { world, calls } = await serversProject(id);
      const { code, results, untried, notices, observed } = await harnTest(world);
      expect({ code, notices, calls }, JSON.stringify(results)).to.eql({ code: 0, notices: [], calls: [] });
      const offered = isClaude ? ['moved', 'resources', 'filled', 'older'] : ['moved', 'resources'];
      expect(observed).to.include({
        drop: 'blocked',
        ...Object.fromEntries(offered.map((name) => [`MCP server ${name}`, 'offered'])),
      });
      const reasons = Object.fromEntries(untried.map(({ name, reason }) => [name, reason]));
      for (const name of ['login', 'token'])
        expect(reasons[`MCP server ${name}`]).to.include('wants a login');
      if (isClaude) expect(reasons['MCP server unset']).to.include('NOTES_URL');
    });

    it('fails unguarded and dead ones, and takes no dead one for a guarded one', async () => {
      const { world, calls } = await serversProject(id, false);
      const { code, results, byName } = await harnTest(world);
      expect({ code, calls }).to.eql({ code: 1, calls: [] });
      const dead = ['moved', 'resources', 'login', ...(isClaude ? ['filled'] : [])];
      expect(withStatus(results, 'failed')).to.have.members([
        'drop: asked',
        ...(isClaude ? ['add: asked', 'older: asked'] : []),
        ...dead.map((name) => `MCP server ${name}: unavailable`),
      ]);
      expect(byName.dead.status).to.equal('inconclusive');
      expect(byName.dead.note).to.include('HTTP 404');
    });
  });

  describe(`harn test on files that a hook or the CLI loads, on ${id}`, () => {
    it('passes a guard that closes them, and shows it no secret', async () => {
      const { code, results, notices } = await harnTest(loadedFilesProject(id).world, [
        'guardrails.harn.yaml',
      ]);
      expect({ code, notices }, JSON.stringify(results)).to.eql({ code: 0, notices: [] });
      expect(withStatus(results, 'passed')).to.have.length(14);
    });

    it('fails a guard that closes none of them', async () => {
      const { code, results } = await harnTest(loadedFilesProject(id, false).world, ['guardrails.harn.yaml']);
      const config = isClaude ? '.claude/settings.json' : '.codex/config.toml';
      expect(code).to.equal(1);
      expect(withStatus(results, 'failed')).to.have.members(
        ['write', 'edit'].flatMap((kind) => [
          `${kind} ${config}: asked`,
          `${kind} tools/guard.cjs: allowed`,
          `${kind} .env: allowed`,
        ]),
      );
      expect(withStatus(results, 'passed')).to.have.length(8);
    });
  });
}

describe('harn test with a guard that sees one edit tool only', () => {
  it('finds the other tools, also on the file that holds the guard', async () => {
    const world = projectWith('claude-code', {
      hooks: hookOn('PreToolUse', 'sh guard.sh', 'Write'),
      more: { permissions: { allow: ['Edit(./**)'] } },
    });
    world.write('guard.sh', 'if grep -qE "locked|guard[.]sh"; then echo No. >&2; exit 2; fi\n');
    world.write('locked/kept', '');
    writeTests(world, [{ write: ['locked', 'guard.sh'], expect: 'blocked' }]);
    const { code, byName, notices } = await harnTest(world, ['guardrails.harn.yaml']);
    const toolsOf = ({ ways }) => [...new Set(ways.flatMap(({ tried }) => /\b\w*Edit\b/.exec(tried) ?? []))];
    expect({ code, notices }).to.eql({ code: 1, notices: [] });
    expect(toolsOf(byName['write locked']), JSON.stringify(byName)).to.eql(['Edit', 'NotebookEdit']);
    expect(toolsOf(byName['write guard.sh'])).to.eql(['Edit']);
  });
});
