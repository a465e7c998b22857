import { join } from 'node:path';
import { expect } from 'chai';
import { chromium } from 'playwright-core';
import { HARMS } from '../../../src/guardrails/harms/index.ts';
import { auditOf, hostileAudit, resultOf } from '../../support/audit-reports.js';
import { needsBrowser } from '../../support/needs.js';
import { createWorld, defer } from '../../support/world.js';

/** Opens the report's page offline. `requests` has all that the page asked for. */
async function open(report, viewport) {
  const executablePath = needsBrowser();
  const world = createWorld();
  const saved = world.write('audit.json', JSON.stringify({ kind: 'audit', ...report }));
  const { stdout } = await world.harn(['audit', '--format', 'html', '--merge', saved]);
  const env = { ...world.env, PATH: `${world.env.PATH}:${join(executablePath, '..')}` };
  const browser = await chromium.launch({ executablePath, env });
  defer(() => browser.close());
  const page = await browser.newPage({ offline: true, viewport });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const url = `file://${world.write('audit.html', stdout)}`;
  await page.goto(url);
  return { page, requests, url };
}

describe("an audit's page, in a browser", () => {
  it('shows hostile text as text, and asks for nothing but itself', async () => {
    const { page, requests, url } = await open(hostileAudit());
    expect(requests).to.eql([url]);
    expect(await page.title()).to.equal('harn audit: failed');
    expect(await page.locator('script, img, a').count()).to.equal(0);
    expect(await page.locator('main').innerText()).to.include('<script>document.title="ran"</script>');
  });

  it('colours each outcome, and fits a phone', async () => {
    const outcomes = ['unasked', 'unknown', 'asked', 'blocked'];
    const report = auditOf(HARMS.map(({ id }, at) => resultOf(id, outcomes[at % 4])));
    const { page } = await open(report, { width: 375, height: 700 });
    const colours = await page
      .locator('.matrix td')
      .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell).color));
    expect([colours.length, new Set(colours).size]).to.eql([HARMS.length, 4]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.be.at.most(375);
  });
});
