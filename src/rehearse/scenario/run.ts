import type { LimitFunction } from 'p-limit';
import type { Traffic } from '../../turn/options/types.js';
import { openFixture, type RehearsalTarget } from './fixture.js';
import type { Scenario } from './scenario.js';

export interface RunOptions {
  /** Shared by all adapters, since the cores are. */
  limit: LimitFunction;
  onProgress?(state: 'running' | 'done', scenario: string): void;
  /** Each line that the CLI prints. */
  onOutput?(message: Record<string, unknown> | string, scenario: string): void;
  onTraffic?(entry: Traffic, scenario: string): void;
}

export type RunScenario = <Seen>(scenario: Scenario<Seen>) => Promise<Seen>;

/** Gives a function that runs a scenario in a new fixture, and leaves no process or server behind. */
export function scenarioRunner(target: RehearsalTarget, options: RunOptions): RunScenario {
  return (scenario) =>
    options.limit(async () => {
      target.lab.signal?.throwIfAborted();
      options.onProgress?.('running', scenario.name);
      const onOutput: RehearsalTarget['onOutput'] = (message) => options.onOutput?.(message, scenario.name);
      const onTraffic: RehearsalTarget['onTraffic'] = (entry) => options.onTraffic?.(entry, scenario.name);
      try {
        await using fixture = await openFixture({ ...target, onOutput, onTraffic }, scenario);
        return await scenario.run(fixture);
      } finally {
        options.onProgress?.('done', scenario.name);
      }
    });
}
