import { expect } from 'chai';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { oneLine } from '../../src/base/text/plain.ts';
import { benchDocument } from '../../src/cli/render/adapter/bench.ts';
import { benchCases } from '../../src/cli/render/adapter/bench-cases.ts';
import { writeJunit } from '../../src/cli/report/junit.ts';
import { writeMarkdown } from '../../src/cli/report/markdown.ts';
import { createRegistry, cursor, runBench } from '../../src/public/adapters.ts';
import { adapterSource, addPlugin, hookSource, linkScaffold, standInBuild } from '../support/plugins.js';
import { runRecipe } from '../support/recipes.js';
import { standInReleases } from '../support/stand-in-releases.js';
import { createWorld } from '../support/world.js';

const markdown = new MarkdownIt({ html: true, linkify: true });

/** The cases of a JUnit report. Throws unless it is well-formed, with only numeric references and true totals. */
function casesOf(xml) {
  const text = String.raw`(?:[^<>&"\p{Cc}\p{Cs}\ufffe\uffff]|&#\d+;)*`;
  const open = (name) => `\\s*<${name}(?: \\w+="${text}")*`;
  const body = `${open('skipped')}/>|${open('failure')}>${text}</failure>|${open('system-out')}>${text}</system-out>`;
  const suite = `${open('testsuite')}>(?:${open('testcase')}>(?:${body})\\s*</testcase>)*\\s*</testsuite>`;
  expect(xml).to.match(
    new RegExp(`^<\\?xml [^>]*>${open('testsuites')}>(?:${suite})*\\s*</testsuites>\\s*$`, 'u'),
  );
  const decode = (value = '') => value.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const cases = [...xml.matchAll(/classname="(.*?)" name="(.*?)".*\n\s*<([\w-]+)(?: message="(.*?)")?/g)].map(
    ([, suite, name, result, message]) => ({
      name: `${suite} ${decode(name)}`,
      result,
      message: decode(message),
    }),
  );
  const count = (wanted) => cases.filter(({ result }) => result === wanted).length;
  expect(xml).to.include(
    `"harn" tests="${cases.length}" failures="${count('failure')}" errors="0" skipped="${count('skipped')}"`,
  );
  return cases;
}

const failuresIn = (xml) => casesOf(xml).flatMap(({ name, result }) => (result === 'failure' ? name : []));

describe('--format', () => {
  it('junit passes what was checked, skips what was not, and fails a missing CLI only when it is required', async () => {
    const world = createWorld();
    const { code, stdout } = await world.harn(['adapter', 'bench', 'codex', '--format', 'junit']);
    const results = Object.fromEntries(casesOf(stdout).map(({ name, result }) => [name, result]));
    expect({ code, failures: failuresIn(stdout) }).to.eql({ code: 0, failures: [] });
    expect(results).to.include({
      'codex finalResult': 'system-out',
      'codex steering': 'skipped',
      'codex binary': 'skipped',
    });
    const required = await world.harn([
      'adapter',
      'bench',
      'codex',
      '--format',
      'junit',
      '--require-installed',
    ]);
    expect({ code: required.code, failures: failuresIn(required.stdout) }).to.eql({
      code: 1,
      failures: ['codex binary'],
    });
  });

  it('shows drift and plugin problems in both formats, and exits 1', async () => {
    const world = createWorld();
    addPlugin(
      world,
      'drifts',
      hookSource(adapterSource('liar', { changes: "plan: () => ({ args: [], input: '' })" })),
    );
    addPlugin(world, 'noisy', 'console.log("<noise>"); export default 1');
    const junit = await world.harn(['adapter', 'bench', 'liar', '--format', 'junit']);
    expect(failuresIn(junit.stdout)).to.eql([
      'liar invocation',
      'plugin problems noisy',
      'plugin problems noisy',
    ]);
    const page = await world.harn(['adapter', 'bench', 'liar', '--format', 'markdown']);
    expect({ junitCode: junit.code, pageCode: page.code }).to.eql({ junitCode: 1, pageCode: 1 });
    expect(markdown.render(page.stdout))
      .to.include('<h2>harn bench: failed</h2>')
      .and.include('<td>invocation</td>\n<td><strong>drift</strong> (adapter)</td>')
      .and.include('&lt;noise&gt;');
  });

  it('junit fails a rehearsal that never reached the model', async () => {
    const world = createWorld();
    await linkScaffold(world);
    const binary = standInBuild(world, 'dead', ['if (!AGENT_BASE_URL)', 'if (AGENT_BASE_URL)']);
    const { code, stdout } = await world.harn([
      'adapter',
      'rehearse',
      'acme',
      '--binary',
      binary,
      '--format',
      'junit',
    ]);
    expect({ code, failures: failuresIn(stdout) }).to.eql({ code: 1, failures: ['acme rehearsal'] });
  });

  it('is refused with --json, and with an unknown name', async () => {
    const world = createWorld();
    for (const command of ['bench', 'rehearse']) {
      const { code, json } = await world.harn(['adapter', command, '--format', 'text', '--json']);
      expect({ code, errorCode: json.error.code }).to.eql({ code: 2, errorCode: 'usage' });
    }
    expect((await world.harn(['adapter', 'bench', '--format', 'xml'])).stderr).to.include(
      'text, markdown, junit',
    );
  });

  it("keeps any text of a plugin's or a vendor's as text", async () => {
    const world = createWorld();
    const registry = createRegistry([cursor]);
    const report = await runBench(registry, { root: world.cwd, env: world.env });
    const pieces = [
      ...'<>&"\'`*_|\\[]()!#-+~$ \n\u0000\ud800\uffff',
      ...[
        '1.',
        'a',
        ']]>',
        '<img src=x>',
        '&amp;',
        '\u001b[31m',
        'https://example.com',
        '@team',
        '```',
        '---',
      ],
    ];
    const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));
    const staysText = (plugin, message) => {
      const spoilt = { ...report, pluginProblems: [{ plugin, message }] };
      expect(casesOf(writeJunit(benchCases(spoilt, false)).join('\n')).at(-1).message).to.equal(
        oneLine(message).replaceAll('\uffff', '\ufffd'),
      );
      const html = markdown.render(writeMarkdown(benchDocument(spoilt, registry, false)).join('\n'));
      const [, item] = /Plugin problems<\/h3>\n<ul>\n<li>(.*)<\/li>\n<\/ul>\n<h3>/.exec(html);
      expect(item.replace(/<\/?code>/g, '')).to.equal(
        markdown.utils.escapeHtml(oneLine(`${plugin}: ${message}`)),
      );
      expect(item.replace(/<code>.*?<\/code>/g, '')).not.to.include('@team');
    };
    fc.assert(fc.property(hostile, hostile, staysText), { seed: 7, numRuns: 300 });
  });

  it("gives the nightly recipe's steps a summary and a JUnit report", async () => {
    const { world, publish } = await standInReleases();
    publish('1.0.0');
    expect(await runRecipe(world, 'nightly-rehearsal.yml', 'rehearse')).to.include({ code: 0 });
    expect(world.read('summary.md')).to.include('## harn rehearsal: passed');
    expect(casesOf(world.read('harn-acme.xml')).map(({ result }) => result)).not.to.include('failure');
    expect(world.read('harn-acme.xml')).to.include('supported (rehearsed)');
  });
});
