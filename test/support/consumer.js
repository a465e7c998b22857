import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/project.js';
import { publicTypes } from '../../scripts/lib/public-types.js';

const USES_EVERY_EXPORT = `
import { HarnError, runTurn, type TurnResult } from 'harn';
import type { AgentResult, CheckOptions, CheckResult, JournalEntry, WorkflowContext, WorkflowMeta } from 'harn';
import { type BenchReport, codex, createRegistry, type PluginIdentity, runBench } from 'harn/adapters';
import type { Adapter, AdaptersHook } from 'harn/sdk';

const adapter: Adapter = codex;
export const hook: AdaptersHook = () => ({ sdkRange: '^1.0.0', adapters: [adapter] });
export const report: Promise<BenchReport> = runBench(createRegistry([adapter]));
export const result: Promise<TurnResult> = runTurn(adapter, { prompt: 'Go.' });
export const code: string = new HarnError('usage', 'No.').code;
export const meta: WorkflowMeta = { name: 'flow' };
export const ask = ({ agent }: WorkflowContext): Promise<AgentResult> => agent.detailed('Go.');
export const test = ({ check }: WorkflowContext, how: CheckOptions): Promise<CheckResult> => check('true', how);
export const label = (entry: JournalEntry, plugin: PluginIdentity): string => entry.type + plugin.name;
// @ts-expect-error The types are real: they are not \`any\`.
runTurn(adapter, { prompt: 1 });
`;

/** Type-checks a consumer of the harn in the project's node_modules, with the examples' JSDoc types and harn's own. */
export function typecheckConsumer(world) {
  for (const name of ['embedding', 'adapter-plugin']) {
    cpSync(join(root, 'examples', name), world.path('consumer', name), { recursive: true });
  }
  world.write('consumer/package.json', '{ "type": "module" }');
  world.write('consumer/main.ts', USES_EVERY_EXPORT);
  const { exported } = publicTypes(world.path('node_modules', 'harn'));
  const imports = Object.entries(exported).map(
    ([from, offered], at) =>
      `import type { ${offered.map(({ name }) => `${name} as ${name}${at}`)} } from '${from}';`,
  );
  world.write('consumer/every-name.ts', imports.join('\n'));
  const compilerOptions = {
    module: 'nodenext',
    target: 'es2023',
    lib: ['es2023'],
    strict: true,
    noEmit: true,
    checkJs: true,
    resolveJsonModule: true,
    types: ['node'],
    typeRoots: [join(root, 'node_modules', '@types')],
  };
  const files = ['main.ts', 'every-name.ts', 'embedding/host.js', 'adapter-plugin/index.js'];
  world.write('consumer/tsconfig.json', JSON.stringify({ compilerOptions, files }));
  return world.run(process.execPath, [
    join(root, 'node_modules', 'typescript', 'bin', 'tsc'),
    '-p',
    'consumer',
  ]);
}
