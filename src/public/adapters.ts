export * from '../adapters/index.js';
export { type BenchOptions, runBench } from '../bench/bench.js';
export type { BenchReport, BenchRow } from '../bench/schemas.js';
export {
  createRegistry,
  type RegisteredAdapter,
  type Registry,
  type RegistryOptions,
} from '../registry/registry.js';
