import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode } from '../../../src/public/adapters.ts';
import { callsThen, realVendor } from '../../support/model.js';
import { CACHE_ENV, cacheReleases } from '../../support/published.js';

describe('Claude Code 2.0.30, whose sandbox lets a command write anywhere', () => {
  it('is refused a sandbox before the model is called', async () => {
    await cacheReleases(claudeCode, '2.0.30');
    const script = callsThen([claudeCode.redirect.shell('touch ../outside')]);
    const { world, server } = await realVendor(claudeCode, script);
    const args = ['run', 'Go.', '--release', '2.0.30', '--sandbox', 'workspace-write', '--json'];
    const { json } = await world.harn(args, { env: CACHE_ENV });
    expect({
      code: json.error.code,
      called: server.requests.some((request) => request.holds('Go.')),
      written: existsSync(join(world.cwd, '../outside')),
    }).to.eql({ code: 'sandbox_unavailable', called: false, written: false });
  });
});
