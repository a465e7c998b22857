import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { publicTypes } from '../../scripts/lib/public-types.js';
import { needsDeclarations } from '../support/needs.js';
import { createWorld } from '../support/world.js';

describe('the types that a public signature mentions', () => {
  it('can all be imported (list them in src/public)', () => {
    needsDeclarations();
    expect(publicTypes(root).hidden).to.eql([]);
  });

  it('are found in members, parameters and results, at any depth', () => {
    const world = createWorld({ git: false });
    world.write(
      'package.json',
      JSON.stringify({ name: 'sample', exports: { '.': { types: './index.d.ts' } } }),
    );
    world.write('index.d.ts', "export { run, type Options } from './inner.js';");
    world.write(
      'inner.d.ts',
      `interface Base { inherited: Member[] }
      export interface Options extends Base { callback(given: Parameter): void }
      export declare function run(options: Options): Promise<import('./inner.js').Result>;
      export interface Result { nested: Deep }
      export type Member = 1; export type Parameter = 2; export type Deep = 3; export type Unused = 4;`,
    );
    expect(publicTypes(world.cwd).hidden).to.eql(['Deep', 'Member', 'Parameter', 'Result']);
  });
});
