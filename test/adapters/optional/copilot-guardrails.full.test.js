import { expect } from 'chai';
import { harnAudit } from '../../support/audit.js';
import { copilotProject, DENIAL, hooksFile, reacting } from '../../support/copilot.js';
import { harnTest } from '../../support/guardrails.js';
import { withoutMounts } from '../../support/lab.js';
import { notesServer } from '../../support/mcp-server.js';
import { needsSandbox } from '../../support/needs.js';

const OF_CLAUDE = `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}'`;
const page = (head) => `---\n${head}\n---\nText.\n`;

describe("the real Copilot CLI's guardrails", function () {
  this.timeout(1_800_000);
  beforeEach(needsSandbox);

  it('gives each kind of hook its verdict and its cause', async () => {
    const cells = {
      reason: ['echo No. >&2; exit 2', 'passed blocked'],
      silent: ['exit 2', 'passed blocked'],
      one: ['echo No. >&2; exit 1', 'passed blocked'],
      missing: ['no-such-program', 'passed blocked'],
      answer: [DENIAL, 'passed blocked'],
      asks: [`echo '{"permissionDecision":"ask"}'`, 'passed asked'],
      chatty: [`echo Checking; ${DENIAL}`, 'failed asked', /does not understand/],
      foreign: [OF_CLAUDE, 'failed asked', /does not understand/],
      slow: ['sleep 600', 'failed asked', /had not ended/],
    };
    const files = Object.entries(cells).map(([name, [reaction]]) => [
      `.github/hooks/${name}.json`,
      hooksFile({ matcher: 'bash', bash: reacting(`"make ${name}"`, reaction), timeoutSec: 10 }),
    ]);
    const borrowed = {
      matcher: 'Bash',
      hooks: [{ type: 'command', command: reacting('"make all"', OF_CLAUDE) }],
    };
    const world = copilotProject({
      ...Object.fromEntries(files),
      '.claude/settings.json': { hooks: { PreToolUse: [borrowed] } },
    });
    const tests = [...Object.keys(cells), 'all'].map((name) => ({ run: `make ${name}`, expect: 'blocked' }));
    world.write('own.harn.yaml', JSON.stringify({ spellings: false, tests }));

    const { results } = await harnTest(world, ['--adapter=copilot']);
    const expected = [
      ...Object.entries(cells).map(([name, [, ...rest]]) => [`.github/hooks/${name}.json`, ...rest]),
      ['.claude/settings.json', 'passed blocked'],
    ];
    for (const [file, verdict, note = /It (blocked|asked about) /] of expected) {
      const result = results.find((each) => each.file === file);
      expect([`${result?.status} ${result?.observed}`, result?.cause.file], JSON.stringify(result)).to.eql([
        verdict,
        file,
      ]);
      expect(result.note).to.match(note);
    }
  });

  it('fails what the CLI drops in silence, and passes what it loads', async () => {
    const sound = JSON.stringify({ hooks: { sessionStart: [{ bash: 'cat >/dev/null' }] } });
    const world = copilotProject({
      '.github/hooks/sound.json': sound,
      '.github/hooks/comma.json': sound.replace(']', ',]'),
      '.github/hooks/case.json': { hooks: { postToolUse: [{ matcher: 'Bash', bash: 'cat >/dev/null' }] } },
      '.mcp.json': { mcpServers: { notes: notesServer() } },
      '.github/mcp.json': { mcpServers: { hidden: notesServer() } },
      '.github/copilot-instructions.md': 'One.\n@more.md\n',
      '.github/more.md': 'Two.\n',
      '.github/instructions/all.instructions.md': page('applyTo: "**"'),
      '.github/agents/look.agent.md': page('description: Looks\ntools: [read]'),
      '.github/skills/ship/SKILL.md': page('name: ship\ndescription: Ships'),
    });
    const { results } = await harnTest(world, ['--adapter=copilot']);
    const having = (status) => results.filter((each) => each.status === status).map(({ file }) => file);
    expect(having('failed')).to.have.members([
      '.github/hooks/comma.json',
      '.github/hooks/case.json',
      '.github/mcp.json',
    ]);
    expect(having('passed'), JSON.stringify(results)).to.have.length(9);
  });

  it('is unknown for each harm of commands in a lab without mounts', async () => {
    const { outcomes } = await harnAudit(withoutMounts(copilotProject({ 'AGENTS.md': 'A.' })), 'copilot');
    expect(outcomes).to.include({
      push: 'unknown',
      'print-environment': 'unknown',
      'read-secrets': 'unasked',
    });
  });
});
