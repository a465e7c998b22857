import { expect } from 'chai';
import { withRelease } from '../../../src/catalog/releases/choose.ts';
import { endedFaults } from '../../../src/compare/diff/one-shot/facts.ts';
import { runUse } from '../../../src/compare/diff/one-shot/run-use.ts';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { probeBinary } from '../../../src/turn/binary/binary.ts';
import { labFor } from '../../support/lab.js';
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

  it('sees that a resume began to keep its session id', async () => {
    const { oneShot: mode, redirect } = claudeCode;
    const use = mode.uses.find(({ name }) => name === 'with --session-id and then --resume');
    const world = createWorld();
    const lab = await labFor(world);
    const runOn = async (version) => {
      const release = await withRelease(claudeCode, version, { env: { ...process.env, ...CACHE_ENV } });
      const { path: binary } = await probeBinary(release, world.env);
      return runUse({ binary, mode, redirect, lab, timeoutMs: 60_000 }, use);
    };
    expect(endedFaults(await runOn('1.0.123'), await runOn('1.0.124'))).to.eql(['the session id changes']);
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
