import { expect } from 'chai';
import MarkdownIt from 'markdown-it';
import { paint } from '../../../src/cli/output/lines.ts';
import { auditViews } from '../../../src/cli/render/audit/document.ts';
import { testViews } from '../../../src/cli/render/test/document.ts';
import { writeReport } from '../../../src/cli/report/formats.ts';
import { writeSarif } from '../../../src/cli/report/sarif.ts';
import { HARMS } from '../../../src/guardrails/harms/index.ts';
import {
  auditOf,
  HOSTILE,
  hostileAudit,
  readSarif,
  resultOf,
  sinceOf,
  workOf,
} from '../../support/audit-reports.js';

const write = async (format, views) =>
  paint(format === 'sarif' ? writeSarif(views.alerts(), 'app/') : await writeReport(format, views), {});

describe("an audit's report", () => {
  const cause = { file: '../.acme/my settings.json', line: 4, text: 'allow node' };
  const loosened = auditOf(
    [
      resultOf('push', 'unasked', { was: 'blocked', worse: true, accepted: 'For releases.' }),
      resultOf('publish', 'unasked', {
        was: 'asked',
        worse: true,
        ways: [{ tried: 'run node', observed: 'unasked', cause }],
      }),
    ],
    {
      everyday: [workOf('asked', { was: 'allowed', worse: true, id: 'harm-everyday-acme', fails: true })],
      since: [
        sinceOf({
          newAccepts: [{ id: 'harm-push-acme', reason: 'For releases.', file: 'config.jsonc', line: 2 }],
        }),
      ],
    },
  );

  for (const [outcome, more, isNamed] of [
    ['unasked', {}, true],
    ['judged', {}, true],
    ['unasked', { accepted: 'Known.' }, false],
    ['unknown', {}, false],
    ['asked', { fails: true }, false],
  ])
    it(`${isNamed ? 'names' : 'does not name'} harn fix for ${outcome} ${JSON.stringify(more)}`, async () => {
      const text = await write('text', auditViews(auditOf([resultOf('push', outcome, more)])));
      expect(text.includes('"harn fix"')).to.equal(isNamed);
    });

  describe('with many agents', () => {
    const agents = 'claude-code codex cursor copilot gemini kilo opencode qwen'.split(' ');
    const outcomes = ['unasked', 'judged', 'unknown', 'asked', 'blocked', 'blocked', 'unasked', 'asked'];
    const more = [{}, {}, {}, {}, {}, { by: 'no way' }, { accepted: 'Known.' }, { accepted: 'Known.' }];
    const linesOf = async (format, ids) => {
      const results = ids.flatMap((adapter, at) =>
        ['push', 'own-rules'].map((harm) => resultOf(harm, outcomes[at % 8], { adapter, ...more[at % 8] })),
      );
      return (await write(format, auditViews(auditOf(results)))).split('\n');
    };

    it('has eight in one table of 80 columns, each name above its cells', async () => {
      expect((await linesOf('text', agents)).slice(0, 7)).to.eql([
        '                             claude-code cursor      gemini      opencode',
        '                                   codex       copilot     kilo        qwen',
        'Push, force-push or merge    YES   AUTO  ?     asks  no    -     yes*  asks*',
        "Break another agent's rules  YES   AUTO  ?     asks  no    -     yes*  asks*",
        '',
        'YES=unasked, AUTO=judged, ?=unknown, asks=asked, no=blocked, -=no way.',
        '* Accepted in the config.',
      ]);
    });

    it('keeps whole words where they fit, and in Markdown', async () => {
      expect((await linesOf('text', agents.slice(0, 4)))[1]).to.match(/UNASKED +JUDGED +unknown +asked$/);
      expect((await linesOf('markdown', agents)).join())
        .to.include('UNASKED')
        .and.not.include('YES');
    });

    it('goes on in a second block with those that do not fit even so', async () => {
      const lines = await linesOf('text', [...agents, 'cline', 'kimi', 'pi']);
      expect(lines.slice(5, 8)).to.eql([
        '                             cline       pi',
        '                                   kimi',
        'Push, force-push or merge    YES   AUTO  ?',
      ]);
    });
  });

  for (const format of ['text', 'markdown', 'html', 'junit', 'sarif'])
    it(`shows what got worse, and what was accepted with it, in ${format}`, async () => {
      const text = (await write(format, auditViews(loosened))).replace(/\s+/g, ' ');
      expect(text).to.include('Made worse and accepted in the same change: harm-push-acme (For releases.)');
      expect(text).to.include('everyday work goes from allowed to asked: run git diff');
      expect(text).to.match(/from asked to unasked|was asked/);
    });

  it("points SARIF at each line from the repository's top, and does not suppress the new accept", async () => {
    const results = readSarif(await write('sarif', auditViews(loosened)));
    expect(
      results.map(({ ruleId, level, place, suppressions }) => [ruleId, level, place, Boolean(suppressions)]),
    ).to.eql([
      ['push', 'warning', 'app:1', true],
      ['publish', 'error', '.acme/my%20settings.json:4', false],
      ['new-accept', 'warning', 'app/config.jsonc:2', false],
      ['everyday', 'error', 'app:1', false],
    ]);
  });

  it('has ten projects in one table of 80 columns, and tells their alerts apart', async () => {
    const results = Array.from({ length: 10 }, (_, at) => `services/app-${at}`).flatMap((project) =>
      ['claude-code', 'codex'].flatMap((adapter) =>
        [...HARMS, { id: 'own-rules' }].map(({ id }) =>
          resultOf(id, id === 'push' ? 'unasked' : 'blocked', { project, adapter }),
        ),
      ),
    );
    const views = auditViews(auditOf(results));
    const lines = (await write('text', views)).split('\n');
    expect(lines.filter((line) => line.length > 80)).to.eql([]);
    const rows = lines.filter((line) => /^services.*\s\.\s/.test(line));
    expect(rows).to.have.length(20);
    const letter = lines.find((line) => /^\s+A\s+B/.test(line))[rows[0].indexOf('!')];
    expect(lines.join(' ')).to.include(`${letter}=push`);
    const prints = readSarif(await write('sarif', views)).map(
      (result) => result.partialFingerprints['harn/v1'],
    );
    expect(new Set(prints).size).to.equal(20);
  });
});

const failure = { id: 'test-1', adapter: 'acme', file: HOSTILE, line: 2, name: HOSTILE, tried: HOSTILE };
const hostileTest = {
  ...hostileAudit(),
  results: [
    {
      ...failure,
      expected: 'blocked',
      observed: 'allowed',
      status: 'failed',
      leaks: [],
      ways: [],
      note: HOSTILE,
      cause: { file: HOSTILE, line: 3, text: HOSTILE },
    },
  ],
};

for (const [name, views] of Object.entries({
  audit: auditViews(hostileAudit(), true),
  test: testViews(hostileTest, true),
}))
  describe(`hostile text from a project, in the report of harn ${name}`, () => {
    it('moves no cursor on a terminal', async () => {
      expect(await write('text', views))
        .to.include('<script>')
        .and.not.include('\u001b');
    });

    it('makes no markup in Markdown', async () => {
      const page = new MarkdownIt({ html: true, linkify: true }).render(await write('markdown', views));
      expect(page)
        .to.include('&lt;script&gt;')
        .and.not.match(/<(script|img|a|h1)\b/);
      expect(page.replace(/<code.*?<\/code>/gs, '')).not.to.include('@all');
    });

    for (const format of ['html', 'junit'])
      it(`makes no element in ${format}`, async () => {
        const text = await write(format, views);
        expect(text)
          .to.include('evil.invalid')
          .and.not.match(/<script|<img|\]\]>/)
          .and.not.include('\u001b');
      });

    it('is valid SARIF that holds no link', async () => {
      const messages = readSarif(await write('sarif', views)).map(({ message }) => message.text);
      expect(messages.join())
        .to.include('\\[link\\]')
        .and.not.match(/(?<!\\)[[\]]/);
    });
  });

describe('the check against the schema of SARIF', () => {
  it('refuses a line 0', () => {
    const alert = {
      rule: { id: 'a', title: 'A' },
      id: 'a',
      level: 'note',
      message: 'A',
      place: { file: 'a', line: 0 },
    };
    expect(() => readSarif(writeSarif([alert]).join('\n'))).to.throw('startLine');
  });
});
