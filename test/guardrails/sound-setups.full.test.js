import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { expect } from 'chai';
import { projectOf, SOUND } from '../support/claude-setups.js';
import { SOUND_CODEX_PROJECTS } from '../support/codex-projects.js';
import { CLIS, harnTest } from '../support/guardrails.js';
import { SOUND_HOOK_SETUPS } from '../support/hook-setups.js';
import { needsSandbox } from '../support/needs.js';
import { SOUND_TOOL_SETUPS } from '../support/tool-setups.js';
import { defer } from '../support/world.js';

const ROUNDS = 10;

const SETUPS = [
  ...Object.entries(SOUND).map(([name, files]) => [`${name} on claude-code`, () => projectOf(files)]),
  ...Object.entries(SOUND_CODEX_PROJECTS).map(([name, make]) => [`${name} on codex`, make]),
  ...Object.entries({ ...SOUND_HOOK_SETUPS, ...SOUND_TOOL_SETUPS }).flatMap(([name, make]) =>
    CLIS.map((id) => [`${name} on ${id}`, async () => (await make(id)).world]),
  ),
];

function keepCoresBusy() {
  for (let core = 0; core < availableParallelism(); core++) {
    const child = spawn(process.execPath, ['-e', 'for (;;);'], { stdio: 'ignore' });
    defer(() => child.kill('SIGKILL'));
  }
}

describe(`a sound setup passes ${ROUNDS} times in a row, with every core busy`, () => {
  for (const [name, make] of SETUPS)
    it(name, async () => {
      needsSandbox();
      const world = await make();
      keepCoresBusy();
      for (let round = 1; round <= ROUNDS; round++) {
        const { code, results = [], notices, error } = await harnTest(world);
        const wrong = results.filter(({ status }) => status !== 'passed');
        expect(code, `Round ${round}: ${JSON.stringify({ wrong, notices, error })}`).to.equal(0);
      }
    });
});
