import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { codex } from '../../src/public/adapters.ts';
import { scriptModel } from '../support/model.js';
import { needsDeclarations } from '../support/needs.js';
import { createWorkflowWorld } from '../support/workflows.js';
import { isAlive } from '../support/world.js';

/** A project in which `harn` can be imported. */
function createConsumer(options) {
  const world = createWorkflowWorld(options);
  world.write('.gitignore', 'node_modules\n');
  world.write('node_modules/.keep', '');
  symlinkSync(root, world.path('node_modules/harn'));
  return world;
}

describe('runWorkflow()', () => {
  it('is interrupted by its signal, and its caller can resume at once', async () => {
    const world = createWorkflowWorld();
    const controller = new AbortController();
    const main = ({ agent }) => agent('hold=go');
    const running = world.play(main, { signal: controller.signal });
    await world.launched(1);
    controller.abort();
    const { status, runId } = await running;
    expect({ status, alive: isAlive(world.calls()[0].pid) }).to.eql({ status: 'interrupted', alive: false });
    world.release('go');
    expect((await world.play(main, { resume: runId })).status).to.equal('succeeded');
  });

  it('refuses a mistyped option, and a run that is aborted before it starts', async () => {
    const world = createWorkflowWorld();
    const refusal = (options) => world.play(({ agent }) => agent('x'), options).catch((error) => error);
    expect(await refusal({ budgetUSD: 1 })).to.include({ code: 'usage', hint: 'Did you mean "budgetUsd"?' });
    expect(await refusal({ signal: AbortSignal.abort() })).to.include({
      name: 'HarnError',
      code: 'interrupted',
    });
    expect(world.calls()).to.eql([]);
  });

  it("infers a script's types", async () => {
    needsDeclarations();
    const world = createConsumer();
    world.write(
      'use.mts',
      `import { runWorkflow, type WorkflowContext } from 'harn';
      import { createRegistry } from 'harn/adapters';
      async function main({ agent, pipeline }: WorkflowContext) {
        const { count } = await agent<{ count: number }>('Count.', { schema: { type: 'object' } });
        // @ts-expect-error No such option.
        await agent('Go.', { efort: 'high' });
        return pipeline(['a'], (item) => agent(item), (text) => text.length + count);
      }
      const { result } = await runWorkflow({ script: { default: main }, registry: createRegistry() });
      export const lengths: (number | null)[] | undefined = result;
      // @ts-expect-error A failed item is null.
      export const sure: number[] | undefined = result;`,
    );
    const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
    const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', ...types];
    const { code, stdout } = await world.run(process.execPath, [
      join(root, 'node_modules/typescript/bin/tsc'),
      ...flags,
      'use.mts',
    ]);
    expect({ code, stdout }).to.eql({ code: 0, stdout: '' });
  });
});

describe('docs/guides/workflows.md', () => {
  it('has a script and a program that run as they are printed', async () => {
    const page = readFileSync(join(root, 'docs/guides/workflows.md'), 'utf8');
    const blocks = [...page.matchAll(/```js\n(.*?)```/gs)].map(([, source]) => source);
    const [script, program] = [blocks[0], blocks.at(-1)];
    const world = createConsumer({ vendors: true });
    await scriptModel(world, [codex]);
    world.program('npm', '#!/bin/sh\ntest -f fix.mjs');
    world.write('fix.mjs', script);
    const { json } = await world.harn([
      'workflow',
      'run',
      'fix.mjs',
      '--arg',
      'task=Fix it',
      '--budget-tokens',
      '2000000',
      '--json',
    ]);
    expect(json).to.include({ status: 'succeeded', result: 'Done.' });
    const { stdout } = await world.run(process.execPath, [world.write('program.mjs', program)]);
    expect(stdout).to.equal('succeeded Done.\n');
  });
});
