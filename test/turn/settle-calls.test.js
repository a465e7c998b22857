import { expect } from 'chai';
import { codex } from '../../src/public/adapters.ts';
import { callsThen, realVendor } from '../support/model.js';
import { isAlive, until } from '../support/world.js';

describe("a result's calls", () => {
  it('hold a command that the real Codex leaves running as failed, with a warning', async () => {
    const call = {
      name: 'exec_command',
      input: { cmd: 'echo $$ > pid; exec sleep 600', yield_time_ms: 250 },
    };
    const { world, turn } = await realVendor(codex, callsThen([call]));
    const config = `${world.home}/.codex/config.toml`;
    world.write(config, `sandbox_mode="danger-full-access"\n${world.read(config)}`);
    const { ok, tools, warnings } = await turn();
    expect({ ok, statuses: tools.map(({ status }) => status), warnings }).to.eql({
      ok: true,
      statuses: ['failed'],
      warnings: ['The turn ended before a call (commandExecution) had finished.'],
    });
    await until(() => !isAlive(world.read('pid')));
  });
});
