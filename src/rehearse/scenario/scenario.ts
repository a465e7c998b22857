import type { ScenarioFixture } from './fixture.js';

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
