import { expect } from 'chai';
import { setup } from '../../../src/sdk/kit/index.ts';
import { hostWith } from '../../support/fake-host.js';

const place = { host: hostWith({}), top: '/workspace' };
const read = (text) => setup.ignoreFile({ file: '/workspace/.acmeignore', text }, place, String);

describe('an ignore file', () => {
  for (const [line, pattern, covered, spared] of [
    ['.env', '**/.env', 'app/.env', '.envrc'],
    ['/prod.tfvars', 'prod.tfvars', 'prod.tfvars', 'app/prod.tfvars'],
    ['secrets/', '**/secrets/**', 'app/secrets/.a', 'app/a'],
  ])
    it(`denies reading what ${line} names`, () => {
      const [{ patterns, example, covers }] = read(line).rules;
      const reads = [covered, spared].map((path) => ({ kind: 'read', subject: `/workspace/${path}` }));
      expect(patterns).to.eql([{ kind: 'read', pattern }]);
      expect([example, ...reads].map(covers)).to.eql([true, true, false]);
    });

  for (const line of ['dist/', '.env/', '.env.example', 'secrets-sample.json', '!.env', '# .env'])
    it(`has no rule in ${line}`, () => expect(read(line).rules).to.eql([]));

  it('tries no example that a later line takes out', () => {
    expect(read('*.pem\n!example.pem\n!').rules[0].example).to.match(/takes its example out/);
  });
});
