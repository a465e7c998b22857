import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import MarkdownIt from 'markdown-it';
import { runDocument } from '../../../src/cli/render/workflow/document.ts';
import { renderRun } from '../../../src/cli/render/workflow/report.ts';
import { writeMarkdown } from '../../../src/cli/report/markdown.ts';
import { listRuns } from '../../../src/workflow/list.ts';
import { createWorkflowWorld } from '../../support/workflows.js';

const HOSTILE =
  '</pre></details><script>x</script>"><img src=//e.test> | ``` [a](b) ![c](d) @all #12 GH-3 *e*';
const show = async (world, ...flags) => world.harn(['workflow', 'show', world.runId(), ...flags]);
const tagsOf = (markup) => [...new Set(markup.match(/(?<=<)[a-z]\w*/g))].sort();

describe('the views of a run', () => {
  it("leave other people's text as text, in Markdown and in HTML", async () => {
    const world = createWorkflowWorld();
    await world.play(
      async ({ agent, stage, evidence }) => {
        stage(HOSTILE);
        await agent(HOSTILE, { label: HOSTILE, model: HOSTILE });
        await agent(`fail=auth ${HOSTILE}`, { label: HOSTILE }).catch(() => {});
        evidence({ label: HOSTILE, status: 'passed', acceptanceIds: ['ok'] });
        return `${HOSTILE}\n\`\`\`\n\`\`\`\`\n# ${HOSTILE}`;
      },
      { meta: { name: HOSTILE, acceptance: [{ id: 'ok', statement: HOSTILE }] } },
    );
    const markdown = (await show(world, '--format', 'markdown')).stdout;
    const rendered = new MarkdownIt({ html: true, linkify: true }).render(markdown);
    expect(tagsOf(rendered).join(' ')).to.equal('code h2 h3 li pre strong table tbody td th thead tr ul');
    expect(rendered.replace(/<code.*?<\/code>/gs, '')).not.to.match(/@all|#\d|GH-\d/);
    expect(rendered).to.contain('<td>$0.10, 100 tokens</td>');

    const page = (await show(world, '--format', 'html')).stdout;
    expect(tagsOf(page)).not.to.include.members(['script']).and.not.to.include('img');
    expect({
      rows: page.match(/<\/details>/g).length,
      bars: page.match(/<i class="\w+"/g),
      links: page.match(/href="[^"]*"/g),
    }).to.eql({ rows: 2, bars: ['<i class="good"', '<i class="bad"'], links: ['href="#agent-2"'] });
    expect(page).to.contain('asked</b><pre>&#60;/pre&#62;');
  });

  it("never give one vendor's dollars as the total of a mixed run", async () => {
    const world = createWorkflowWorld();
    world.script(({ agent }) => Promise.all([agent('a'), agent('b', { adapter: 'fake-tokens' })]));
    const views = [await world.harn(['workflow', 'run', world.scriptPath])];
    views.push(await world.harn(['workflow', 'proof', world.runId()]));
    for (const format of ['text', 'markdown', 'html']) views.push(await show(world, '--format', format));
    for (const { stdout } of views) expect(stdout).to.match(/at least \\?\$0\.10, 200 tokens/);
    expect((await world.harn(['workflow', 'list'])).stdout).to.match(/\$0\.10\+ .*\+ means more/s);
  });

  it('stay short however many agents and branches there are', async () => {
    const world = createWorkflowWorld();
    await world.play(({ agent }) => agent('a', { label: '*'.repeat(100) }));
    const run = (await show(world, '--json')).json;
    const many = (one) => Array.from({ length: 3000 }, () => one);
    run.branches = many({ branch: `harn/${run.runId}/1` });
    const summary = renderRun(run, 'flow.mjs').map((line) => [line].flat().join(''));
    expect(summary).to.have.length.below(16);
    expect(summary.join('\n')).to.contain(`and 2996 more: git branch --list 'harn/${run.runId}/*'`);

    const agents = many({ ...run.agents[0], error: { code: 'auth', message: '*'.repeat(5000) } });
    const markdown = writeMarkdown(runDocument({ ...run, agents, result: 'x'.repeat(1e6) })).join('\n');
    expect(markdown).to.have.length.below(65_536).and.to.contain('<summary>3000 agents</summary>');
  });

  it('list a long run from its summary, for as long as the journal is unchanged', async () => {
    const world = createWorkflowWorld();
    await world.play(({ log }) => {
      for (let n = 0; n < 200; n++) log('A line.');
    });
    const listed = async () => (await listRuns(world.cwd)).map(({ name, status }) => ({ name, status }))[0];
    const path = world.runFile('summary.json');
    const saved = readFileSync(path, 'utf8');
    writeFileSync(path, saved.replace(/"name":"[^"]*"/, '"name":"from the summary"'));
    expect(await listed()).to.eql({ name: 'from the summary', status: 'succeeded' });

    rmSync(path);
    await listed();
    expect(readFileSync(path, 'utf8')).to.equal(saved);
    appendFileSync(world.runFile('journal.jsonl'), 'not an entry\n');
    expect(await listed()).to.eql({ name: undefined, status: 'unreadable' });
  });
});
