import { expect } from 'chai';
import { lastWords, oneLine } from '../../../src/base/text/plain.ts';
import { secretsOf } from '../../../src/base/text/secret-shapes.ts';
import { hideSecrets, keepOutOfReports, redact } from '../../../src/base/text/secrets.ts';

describe('a secret in a report', () => {
  for (const line of [
    'Bash(PGPASSWORD=§ psql:*)',
    'Bash(psql --password=§:*)',
    `sh -c 'API_KEY="§" deploy'`,
    'notify --token § --quiet',
    'mysql -u app -p§ shop',
    'docker login -u app -p §',
    'curl -u app:§ https://example.com',
    'postgres://app:§@db.example/shop',
    'https://example.com/mcp?api_key=§&page=2',
    'curl -H "Authorization: Bearer §"',
    'X-Api-Key: §',
    '{"clientSecret": "§", "port": 1}',
    '3 | DB_PASSWORD = "§',
  ])
    it(`is hidden in ${line}`, () =>
      expect(hideSecrets(line.replace('§', 'hunter2x'))).to.equal(line.replace('§', '[redacted]')));

  for (const prefix of ['ghp_', 'sk-ant-', 'xoxb-', 'AKIA', 'eyJhbGciOiJIUzI1.eyJzdWIiOiIx.'])
    it(`is known by the prefix ${prefix}`, () =>
      expect(hideSecrets(`got ${prefix}${'A1'.repeat(10)}!`)).to.equal('got [redacted]!'));

  for (const line of [
    '{"pwd": "allow", "*credentials": "deny", "*.key": "ask"}',
    'NODE_ENV=production PORT=3000 USE_AUTH=true npm start',
    'Bash(PGPASSWORD=* psql:*)',
    'deploy --token "$DEPLOY_TOKEN" --key ./id.pem',
    'TOKEN="x$(touch y)"',
    'mkdir -p build; git log --author=someone',
    'Invalid API key: please log in with a bearer token.',
    'env_key = "OPENAI_API_KEY", max_tokens=200000',
    'http://localhost:3000/a@b',
    'a.harn.yaml:3: Unrecognized key: "expcet".',
  ])
    it(`is not seen in ${line}`, () => expect(hideSecrets(line)).to.equal(line));

  it('is told from a harmless variable', () => {
    const harmless = { NODE_ENV: 'production', PORT: 3000, AUTH: 'true', MODEL: 'claude-sonnet-4-5' };
    const secret = { DB_PASS: 'swordfish', SALT: 'a1b2c3d4e5f6', DB: 'mysql://a:pw123@b/c' };
    expect(secretsOf({ ...harmless, ...secret })).to.eql(['swordfish', 'a1b2c3d4e5f6', 'pw123']);
  });

  it("is hidden whole before text is cut short, and stays in a CLI's messages", () => {
    keepOutOfReports(['quince', 'quince-of-a-cut-line']);
    const text = 'a quince-of-a-cut-line b';
    expect([oneLine(text, 14), lastWords(text, 12), redact(text)]).to.eql([
      'a [redacted] b',
      '…[redacted] b',
      text,
    ]);
  });
});
