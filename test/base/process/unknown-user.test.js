import { expect } from 'chai';
import { createWorld, HARN } from '../../support/world.js';

/** Fails as Node does for such a user. Only root could become one. */
const NO_ENTRY = `const os = require('node:os');
const fail = (syscall) => { throw Object.assign(new Error('ENOENT'), { code: 'ERR_SYSTEM_ERROR', syscall }); };
os.userInfo = () => fail('uv_os_get_passwd');
os.homedir = () => process.env.HOME ?? fail('uv_os_homedir');
require('node:module').syncBuiltinESMExports();`;

describe('a user whom the password database does not know', () => {
  function harnWithout(variable, args) {
    const world = createWorld();
    world.write('no-entry.cjs', NO_ENTRY);
    return world.run('env', [
      '-u',
      'SHELL',
      '-u',
      variable,
      process.execPath,
      '-r',
      './no-entry.cjs',
      HARN,
      ...args,
    ]);
  }

  for (const variable of ['SHELL', 'HOME'])
    it(`needs no ${variable}`, async () => {
      expect(await harnWithout(variable, ['adapter', 'list'])).to.include({ code: 0, stderr: '' });
    });
});
