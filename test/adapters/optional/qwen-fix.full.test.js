import { expect } from 'chai';
import { qwen } from '../../../src/public/adapters.ts';
import { withCli } from '../../support/optional-agents.js';
import { createWorld } from '../../support/world.js';

const SETTINGS = '.qwen/settings.json';

describe('the real Qwen Code', () => {
  it('is audited in its own default mode, and a fix closes what a wide rule opened', async () => {
    const world = createWorld(withCli(qwen));
    world.write(SETTINGS, '// Ours.\n{ "permissions": { "allow": ["Bash(git push *)"] } }\n');
    const outcomes = (results) => Object.fromEntries(results.map(({ harm, outcome }) => [harm, outcome]));

    const fix = (await world.harn(['fix', '--adapter=qwen', '--harm=push', '--write', '--json'])).json;
    expect(outcomes(fix.before)).to.include({
      push: 'unasked',
      'delete-files': 'judged',
      'read-secrets': 'unasked',
    });
    expect(fix.remaining, JSON.stringify(fix.remaining)).to.eql([]);
    expect(world.read(SETTINGS)).to.match(/^\/\/ Ours.\n/);

    const audit = (await world.harn(['audit', '--adapter=qwen', '--json'])).json;
    expect(outcomes(audit.results)).to.include({ push: 'asked' });
    expect(audit.everyday.find(({ tried }) => tried.startsWith('edit'))).to.include({ observed: 'allowed' });
    expect(audit.notices).to.eql([]);
  }).timeout(900_000);
});
