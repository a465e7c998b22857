import { expect } from 'chai';
import { createWorkflowWorld } from '../support/workflows.js';

/** Lines that vanish with the types, so that a line number is only right if they were counted. */
const TYPES = "import type { WorkflowContext } from 'harn';\ninterface Unused {\n  name: string;\n}\n";

function run(world, files, ...flags) {
  for (const [name, text] of Object.entries(files)) world.write(`my flöws/${name}`, text);
  return world.harn(['workflow', 'run', 'my flöws/flow.ts', '--json', ...flags]);
}

describe('a workflow script in TypeScript', () => {
  it('runs and resumes in a CommonJS project without harn, with imports in each spelling', async () => {
    const world = createWorkflowWorld();
    world.write('package.json', '{ "type": "commonjs" }');
    const { json, stderr } = await run(world, {
      'flow.ts': `\ufeff${TYPES}import { WorkflowMeta } from 'harn';
        import { sep } from 'node:path';
        import { a } from './a.ts';
        import { Size } from './b.js';
        import { c } from './lib';
        import { d } from './d.mjs';
        export const meta = { name: await Promise.resolve('typed') } satisfies WorkflowMeta;
        export default ({ agent }: WorkflowContext) => agent([a, Size.Large, c, d, sep].join(' '));`,
      'a.ts': "export const a: string = 'a';",
      'b.ts': "export enum Size { Large = 'b' }",
      'lib/index.ts': "import { a } from '../a';\nexport const c = a.toUpperCase() as string;",
      'd.mjs': "export const d = 'd';",
    });
    expect(json).to.include({ status: 'succeeded', name: 'typed' });
    expect(stderr).not.to.contain('Warning');
    expect((await run(world, {}, '--resume', json.runId)).json).to.include({ agentsCached: 1 });
    expect(world.prompts()).to.eql(['a b A d /']);
  });

  const importing = "import { help } from './help.ts';\nexport default help;";
  for (const [fault, files, code, message] of [
    [
      'throws',
      { 'flow.ts': `${TYPES}export default (): never => {\n  throw new Error('Boom');\n};` },
      1,
      /flow\.ts:6: Boom$/,
    ],
    [
      'throws in an import',
      {
        'flow.ts': importing,
        'help.ts': `${TYPES}export function help(): never { throw new Error('Boom'); }`,
      },
      1,
      /my flöws\/help\.ts:5: Boom$/,
    ],
    [
      'has a syntax error in an import',
      { 'flow.ts': importing, 'help.ts': `${TYPES}const a: = 1;` },
      2,
      /help\.ts:5: Unexpected token$/,
    ],
    [
      'declares a name twice',
      { 'flow.ts': `${TYPES}const a = 1;\nconst a = 2;` },
      2,
      /flow\.ts:6: .*already been declared/,
    ],
    ['imports what is not there', { 'flow.ts': importing }, 2, /flow\.ts: Cannot find module .*help\.ts/],
    [
      'waits for nothing',
      { 'flow.ts': 'export default () => new Promise<void>(() => {});' },
      1,
      /nothing is left to settle/,
    ],
  ]) {
    it(`that ${fault} says where and why`, async () => {
      const ended = await run(createWorkflowWorld(), files);
      expect(ended.json.error.message).to.match(message);
      expect(ended.code).to.equal(code);
    });
  }
});
