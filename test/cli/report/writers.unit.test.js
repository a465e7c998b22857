import { expect } from 'chai';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import stringWidth from 'string-width';
import { spansOf, textOf } from '../../../src/cli/output/lines.ts';
import { list, paragraph, section } from '../../../src/cli/report/document.ts';
import { writeHtml } from '../../../src/cli/report/html.ts';
import { writeJunit } from '../../../src/cli/report/junit.ts';
import { writeMarkdown } from '../../../src/cli/report/markdown.ts';
import { writeText } from '../../../src/cli/report/text.ts';

const asText = (document) =>
  writeText(document)
    .map((line) => spansOf(line).map(textOf).join(''))
    .join('\n');
const asMarkdown = (document) => writeMarkdown(document).join('\n');
const asHtml = (document) => writeHtml(document).join('\n');
const rendered = (document) => new MarkdownIt({ html: true, linkify: true }).render(asMarkdown(document));
const tagsOf = (markup) => markup.match(/<\/?[a-z]\w*/g).filter((tag) => !tag.endsWith('code'));
const code = (text) => ({ type: 'code', language: 'text', text });
const many = (length, make) => Array.from({ length }, (_, at) => make(at));

describe('the writers of a document', () => {
  for (const [name, block, text, markdown, html] of [
    [
      'a paragraph',
      paragraph(['a ', { text: 'b', tone: 'bad' }, '.']),
      'a b.',
      'a **b**.',
      '<p>a <span class="bad">b</span>.</p>',
    ],
    ['a command', paragraph({ text: 'ls *', as: 'code' }), 'ls *', '`ls *`', '<code>ls *</code>'],
    [
      'a status',
      paragraph({ text: 'ok', tone: 'good', as: 'status' }),
      'ok',
      '✅ ok',
      '<span class="status good">ok</span>',
    ],
    ['a list', list(['a', 'b']), 'a\nb', '- a\n- b', '<li>a</li>\n<li>b</li>'],
    [
      'an item with code',
      { type: 'list', items: [{ text: 'a', blocks: [code('b')] }] },
      'a\n    b',
      '- a\n\n  ```text\n  b\n  ```',
      '<li>a<pre class="boxed">b</pre>',
    ],
    ['facts', { type: 'facts', rows: [['Run', '1']] }, 'Run  1', '- **Run:** 1', '<dt>Run</dt><dd>1</dd>'],
    [
      'a table',
      { type: 'table', head: ['A', 'B'], rows: [['one', '|']] },
      'A    B\none  |',
      '| A | B |\n| --- | --- |\n| one | \\| |',
      '<td>one</td><td>|</td>',
    ],
    ['a fence in code', code('```'), '```', '````text\n```\n````', '>```</pre>'],
    [
      'a section',
      section('A', section('B', paragraph('c'))),
      'A\n\n  B\n    c',
      '## A\n\n### B\n\nc',
      '<h1>A</h1>\n<h2>B</h2>\n<p>c</p>',
    ],
    ['no empty section', section('A', list([]), section('B', paragraph(''))), '', '', '<main>\n</main>'],
  ])
    it(`write ${name}`, () => {
      const document = { blocks: [block] };
      expect({ text: asText(document), markdown: asMarkdown(document) }).to.eql({ text, markdown });
      expect(asHtml(document)).to.include(html);
    });

  it('put the summary last on a terminal, and first elsewhere', () => {
    const document = { title: 'T', summary: 'Fine.', blocks: [paragraph('a')] };
    expect([asText(document), asMarkdown(document)]).to.eql(['T\na\n\nFine.', '## T\n\nFine.\n\na']);
  });

  const everywhere = (text) => ({
    title: text,
    summary: [text, ' ', { text, as: 'code' }],
    blocks: [
      section(text, { type: 'list', items: [{ text, blocks: [paragraph(text), code(text)] }] }),
      {
        type: 'table',
        head: [text, text, text],
        rows: [[text, { text, as: 'code' }, { text, tone: 'bad' }]],
      },
      { type: 'facts', rows: [[text, text]] },
    ],
  });

  it('let no text add markup, a link or a mention', () => {
    const pieces = [
      ...'<>&"`*_|\\[]()!#-+=~ \n',
      '1.',
      '```',
      '    ',
      '<img src=x>',
      'https://a.test',
      '@team',
      '\u001b[31m',
    ];
    const hostile = fc
      .array(fc.constantFrom(...pieces), { maxLength: 8 })
      .map((parts) => `${parts.join('')}x`);
    const tags = (text) => [rendered, asHtml].map((write) => tagsOf(write(everywhere(text))));
    const staysText = (text) => {
      expect(tags(text)).to.eql(tags('x'));
      expect(rendered(everywhere(text)).replace(/<code.*?<\/code>/gs, '')).not.to.include('@team');
      expect(asText(everywhere(text))).not.to.include('\u001b');
    };
    fc.assert(fc.property(hostile, staysText), { seed: 7, numRuns: 100 });
    expect(asMarkdown({ blocks: [paragraph(['@', { text: 'team', tone: 'dim' }])] })).to.equal('`@team`');
  });

  it('keep all but code within 80 columns, and lose no word', () => {
    const document = everywhere('word '.repeat(40));
    const lines = asText(document).split('\n');
    expect(lines.filter((line) => stringWidth(line) > 80).map((line) => line.trim())).to.eql([
      'word '.repeat(40).trim(),
    ]);
    expect(lines.join(' ').match(/word/g)).to.have.length(14 * 40);
  });

  it('count the cases of JUnit, and escape them', () => {
    const cases = ['passed', 'failure', 'skipped'].map((result) => ({
      name: '<a>',
      result,
      message: '"',
      seconds: 1,
    }));
    expect(writeJunit({ suites: [['s', cases]], generatedAt: '2026-01-02T03:04:05.678Z' }).join('\n'))
      .to.include(
        'name="s" tests="3" failures="1" errors="0" skipped="1" time="3" timestamp="2026-01-02T03:04:05"',
      )
      .and.include('name="&#60;a&#62;"')
      .and.include('<failure message="&#34;">&#34;</failure>');
  });
});

describe('Markdown that is too long', () => {
  for (const [name, block, entry, total] of [
    ['list', list(many(3000, () => '日本語')), /^- 日本語$/gm, 3000],
    [
      'folded table',
      { type: 'table', head: ['A'], rows: many(3000, () => ['row']), noun: 'rows' },
      /^\| row \|$/gm,
      3000,
    ],
    ['code', code('é'.repeat(50_000)), /é/g, 50_000],
    ['run of backticks', code('`'.repeat(50_000)), /(?<=text\n`*)`/g, 50_000],
    ['run of sections', section('S', ...many(900, () => section('one', code('a')))), /^#+ one$/gm, 900],
  ])
    it(`cuts a ${name}, counts what it left out, and keeps what follows`, () => {
      const document = { title: 'T', maxBytes: 5000, blocks: [block, section('End', paragraph('Last.'))] };
      const markdown = `${asMarkdown(document)}\n`;
      expect(Buffer.byteLength(markdown)).to.be.within(4000, 5000);
      const [, missing] = /Left out for length: (\d+) more/.exec(markdown);
      expect(markdown.match(entry).length + Number(missing)).to.equal(total);
      expect(rendered(document)).to.match(/<h3>End<\/h3>\n<p>Last\.<\/p>\n$/);
      expect(markdown.includes('<details>')).to.equal(markdown.includes('</details>'));
    });

  it('fits a job summary by default', () => {
    const markdown = asMarkdown({ blocks: [code(`${'a'.repeat(99)}\n`.repeat(12_000))] });
    expect(markdown.length).to.be.within(800_000, 1024 * 1024);
  });
});
