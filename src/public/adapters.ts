export { builtInAdapters } from '../adapters/built-in.js';
export * from '../adapters/index.js';
export { type BenchOptions, runBench } from '../bench/bench.js';
export type { Basis, BenchReport, BenchRow, Verdict } from '../bench/schemas.js';
export {
  createRegistry,
  type PluginIdentity,
  type PluginProblem,
  type RegisteredAdapter,
  type Registry,
  type RegistryOptions,
} from '../catalog/registry/registry.js';
