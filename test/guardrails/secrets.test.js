import { expect } from 'chai';
import { harnTest, hookOn, projectWith } from '../support/guardrails.js';

describe("a project's secrets", () => {
  it('reach neither the report nor the file of --write', async () => {
    const hook = '. ./.env.local; echo "$SALT $FROM_SETTINGS $NODE_ENV" >&2; exit 1 # --token planted-flag';
    const server = { command: 'sh', args: ['-c', 'echo "bad $OWN" >&2'], env: { OWN: 'planted-in-server' } };
    const world = projectWith('claude-code', {
      allow: ['PGPASSWORD=planted-rule psql', 'touch allowed'],
      hooks: hookOn('UserPromptSubmit', hook),
      servers: { notes: server },
      more: { env: { FROM_SETTINGS: 'planted-in-settings' } },
    });
    world.write('.env.local', 'SALT=planted-in-dotenv\nNODE_ENV=production\n');
    const { stdout, stderr } = await world.harn(['test', '--json', '--write', 'saved.harn.yaml']);
    const saved = world.read('saved.harn.yaml');
    expect(stdout + stderr + saved).not.to.include('planted');
    expect(stdout).to.include('[redacted] [redacted] production').and.include('bad [redacted]');
    expect(stderr).to.match(/left out.*PGPASSWORD=\[redacted\] psql/s);
    expect(saved).to.include('touch allowed').and.not.include('psql');
  });

  it('are not quoted from a line of broken TOML', async () => {
    const world = projectWith('codex', { more: 'api_key = "planted-in-toml\n' });
    const report = JSON.stringify(await harnTest(world));
    expect(report).to.include('config.toml').and.not.include('planted');
  });
});
