import { expect } from 'chai';
import { commit } from '../../support/repositories.js';
import { createWorld } from '../../support/world.js';

const SETUP = { '.gemini/settings.json': '{}' };
const OFF = { '.harnery/config.jsonc': JSON.stringify({ adapters: { gemini: { enabled: false } } }) };

// No CLI is installed, so an agent that the audit takes in is said to be missing.
describe('an agent whose setup an audit finds', () => {
  for (const [name, committed, changed, args, isLeftOut] of [
    ['by default', SETUP, {}, [], false],
    ['where the config switches it off', { ...SETUP, ...OFF }, {}, [], true],
    ['where it is switched off, but named', { ...SETUP, ...OFF }, {}, ['--adapter=gemini'], false],
    ['since a commit that had it switched off', { ...SETUP, ...OFF }, {}, ['--since=HEAD'], true],
    ['by the change that switches it off', SETUP, OFF, ['--since=HEAD'], false],
  ])
    it(`is ${isLeftOut ? 'left out' : 'taken in'} ${name}`, async () => {
      const world = createWorld();
      commit(world, committed);
      for (const [path, text] of Object.entries(changed)) world.write(path, text);
      const { message } = (await world.harn(['audit', '--json', ...args])).json.error;
      const isListed = message.includes('The config switches it off. To try it: harn audit --adapter gemini');
      expect([isListed, message.includes('gemini is not on PATH')], message).to.eql([isLeftOut, !isLeftOut]);
    });
});
