import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { createWorld } from '../support/world.js';

/** Type-checks the table in a copy of the source, after each `[file, from, to]` edit. Gives the errors by file. */
async function typeErrors(...edits) {
  const world = createWorld({ git: false });
  for (const name of ['src', 'package.json']) cpSync(join(root, name), world.path(name), { recursive: true });
  symlinkSync(join(root, 'node_modules'), world.path('node_modules'));
  const config = { extends: join(root, 'tsconfig.json'), include: ['src/turn/options'] };
  world.write('tsconfig.json', JSON.stringify({ ...config, compilerOptions: { rootDir: 'src' } }));
  for (const [file, from, to] of edits) {
    expect(world.read(file)).to.include(from);
    world.write(file, world.read(file).replace(from, to));
  }
  const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
  const { stdout } = await world.run(process.execPath, [tsc, '--noEmit']);
  const errors = {};
  for (const [, file, message] of stdout.matchAll(/^src\/turn\/options\/(\S+?)\(.*?: (.*(?:\n .*)*)/gm))
    errors[file] = `${errors[file] ?? ''}${message}\n`;
  return { errors, stdout };
}

const REQUEST = 'src/turn/options/request-options.ts';
const inRequest = ['src/sdk/request.ts', '  model?: string;', '  model?: string;\n  colour?: string;'];

describe('the table of turn options', () => {
  it('fails to compile when a public option has no entry', async () => {
    const { errors } = await typeErrors(inRequest, [
      'src/turn/options/types.ts',
      '  timeoutMs?: number;',
      '  timeoutMs?: number;\n  patienceMs?: number;',
    ]);
    expect(errors['request-options.ts']).to.match(/'colour' is missing/);
    expect(errors['host-options.ts']).to.match(/'patienceMs' is missing/);
  });

  it('fails to compile when an entry does not say what adapters get, or what it means for a resume', async () => {
    const { errors } = await typeErrors(
      [REQUEST, "dimension: 'modelSelection',\n    toRequest: asGiven,", "dimension: 'modelSelection',"],
      [REQUEST, 'resumeKey: (roots, portable) => roots.map(portable),', ''],
    );
    expect(errors['request-options.ts']).to.match(/'toRequest' is missing[\s\S]*'resumeKey' is missing/);
  });

  it('needs nothing but the entry', async () => {
    const entry = `colour: { schema: z.string(), flags: [], cannot: 'paint', dimension: 'invocation',
      toRequest: asGiven, resumeKey: asGiven, sample: () => ({ colour: 'red' }) },`;
    const { stdout } = await typeErrors(inRequest, [REQUEST, '  model: {', `${entry}\n  model: {`]);
    expect(stdout).to.equal('');
  });
});
