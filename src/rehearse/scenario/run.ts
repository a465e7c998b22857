import type { LimitFunction } from 'p-limit';
import type { Traffic } from '../../turn/options/types.js';
import { openFixture, type RehearsalTarget, type ScenarioFixture } from './fixture.js';

/**
 * Turns that any vendor can run, in a fixture of their own. `run` gives what it saw of the server, the file system
 * and the normalized result, and throws `inconclusive` when it cannot tell.
 */
export interface Scenario<Seen = unknown> {
  /** Any name that no other scenario of the same run has. */
  name: string;
  /** Has the CLI treat the workspace as a project that the operator trusts. */
  trusted?: boolean;
  run(fixture: ScenarioFixture): Promise<Seen>;
}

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
