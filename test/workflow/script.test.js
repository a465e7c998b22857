import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { createWorkflowWorld } from '../support/workflows.js';
import { isAlive } from '../support/world.js';

describe('a workflow script', () => {
  const held = `import { existsSync } from 'node:fs';
    export default async ({ agent }) => { const answer = agent('hold=never');
    while (!existsSync(process.env.HOME + '/calls.jsonl')) await new Promise((wake) => setTimeout(wake, 10));\n`;
  for (const [fault, source, message] of [
    ['throws', 'throw new Error("Boom");', /flow\.mjs:4: Boom$/],
    ['throws nothing', 'throw undefined;', /threw undefined/],
    [
      'throws in a timer',
      'setTimeout(() => { throw new Error("Late"); }); await answer;',
      /flow\.mjs:4: Late$/,
    ],
    [
      'leaves a rejection unhandled',
      'Promise.reject(new Error("Lost")); await answer;',
      /flow\.mjs:4: Lost$/,
    ],
    ['calls process.exit', 'try { process.exit(0); } catch {} await answer;', /process\.exit\(0\)/],
  ]) {
    it(`that ${fault} fails the run, ends its agents and leaves a proof`, async () => {
      const world = createWorkflowWorld();
      world.script(`${held}${source} }`);
      const { code, json, stderr } = await world.flow();
      expect({ code, status: json.status, errorCode: json.error.code }).to.eql({
        code: 1,
        status: 'failed',
        errorCode: 'script',
      });
      expect(json.error.message).to.match(message);
      expect(stderr).not.to.match(/^\s+at /m);
      expect(isAlive(world.entries('attempt_started')[0].process.pid)).to.equal(false);
      expect((await world.verify()).json).to.include({ valid: true, status: 'failed' });
    });
  }

  for (const [fault, main, message] of [
    ['waits for nothing', () => new Promise(() => {}), /nothing is left to settle/],
    ['returns what is not JSON', () => ({ count: 1n }), /not JSON/],
    [
      'names an undeclared criterion',
      ({ check }) => void check('true', { acceptanceIds: ['x'] }),
      /no criterion "x"/,
    ],
  ]) {
    it(`that ${fault} fails the run`, async () => {
      const world = createWorkflowWorld();
      world.script(main);
      const { code, json } = await world.flow();
      expect({ code, status: world.proof().status }).to.eql({ code: 1, status: 'failed' });
      expect(json.error.message).to.match(message);
    });
  }

  for (const [fault, source, message] of [
    [
      'has a syntax error',
      '// One\r\nexport default () => {\r\n  const = 1;\r\n}',
      /flow\.mjs:3: Unexpected token/,
    ],
    ['throws as it loads', '\nthrow new Error("Early");', /flow\.mjs:2: Early/],
    ['exits as it loads', 'process.exit(0);', /process\.exit\(0\)/],
    ['never finishes loading', 'await new Promise(() => {});', /nothing is left to settle/],
    ['imports what is not there', 'import "./missing.mjs";', /missing\.mjs/],
    ['has no default export', 'export const meta = { name: "x" };', /no function as its default export/],
    ['mistypes its meta', 'export const meta = { acceptence: [] }; export default () => {};', /acceptence/],
    ['is UTF-16', Buffer.from('\ufeffexport default () => {};', 'utf16le'), /UTF-16/],
  ]) {
    it(`that ${fault} is exit 2, and starts no run`, async () => {
      const world = createWorkflowWorld();
      world.write(world.scriptPath, source);
      const { code, json } = await world.flow();
      expect({ code, hasState: existsSync(world.path('.harnery')) }).to.eql({ code: 2, hasState: false });
      expect(json.error.message).to.match(message);
    });
  }

  it('that prints, or hands a program stderr for its output, leaves --json clean', async () => {
    const world = createWorkflowWorld();
    world.script(`import { execSync } from 'node:child_process';
      console.log('loading');
      export default async () => {
        process.stdout.write('written\\n');
        execSync('echo handed', { stdio: ['ignore', 2, 2] });
        setInterval(() => console.log('late'), 1);
        return String(execSync('echo captured'));
      };`);
    const { code, json, stderr } = await world.flow();
    expect({ code, result: json.result }).to.eql({ code: 0, result: 'captured\n' });
    expect(stderr.split('\n')).to.include.members(['loading', 'written', 'handed']);
  });

  it('runs with a byte order mark, at an awkward path, and outside any repository', async () => {
    const world = createWorkflowWorld({ git: false, without: ['git'] });
    world.write('my flöw #1?.mjs', '\ufeffexport default ({ agent }) => agent("x");');
    const { json } = await world.harn(['workflow', 'run', 'my flöw #1?.mjs', '--json']);
    expect(json).to.include({ status: 'succeeded', name: 'my flöw #1?' });
    expect(world.proof().git).to.eql({});
  });
});
