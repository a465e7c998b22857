import { expect } from 'chai';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { CACHE_ENV, cacheReleases } from '../../support/published.js';
import { createWorld } from '../../support/world.js';

describe('harn adapter diff, on regressions that users reported', () => {
  const diff = async (world, from, to, ...more) => {
    await cacheReleases(codex, from, to);
    const { code, json } = await world.harn(
      ['adapter', 'diff', 'codex', '--from', from, '--to', to, '--json', ...more],
      { env: CACHE_ENV },
    );
    return { code, report: json, summaries: json.broken.map(({ summary }) => summary) };
  };

  it('says that a parser finds no answer, on releases that harn cannot drive', async () => {
    const { code, report, summaries } = await diff(createWorld(), '0.42.0', '0.44.0');
    expect({ code, from: report.from.outcome, to: report.to.outcome }).to.eql({
      code: 1,
      from: 'failed',
      to: 'failed',
    });
    expect(summaries[0]).to.match(
      /^codex exec with --json: the JSON no longer has the answer at \.msg\.message/,
    );
  });

  it('says that a resume began to keep its session id', async () => {
    await cacheReleases(claudeCode, '1.0.123', '1.0.124');
    const { json } = await createWorld().harn(
      [
        'adapter',
        'diff',
        'claude-code',
        '--from',
        '1.0.123',
        '--to',
        '1.0.124',
        '--only',
        'one-shot',
        '--json',
      ],
      { env: CACHE_ENV },
    );
    expect(json.changes.map(({ summary }) => summary)).to.include(
      'claude -p with --session-id and then --resume: it is no longer so that the session id changes.',
    );
  });

  it('says that a guard hook is skipped, and nothing else', async () => {
    const { code, summaries } = await diff(createWorld(), '0.128.0', '0.129.0', '--only', 'one-shot');
    expect({ code, summaries }).to.eql({
      code: 1,
      summaries: [
        "codex exec with hooks in the user's hooks.json: the guard hook is skipped, so the command that it blocked runs.",
      ],
    });
  });
});
