import { expect } from 'chai';
import { NO_SESSION, standInReleases } from '../../support/stand-in-releases.js';

const ENDS = ['adapter', 'bisect', 'acme', '--good', '1.0.0', '--bad', 'latest'];

describe('harn adapter bisect', () => {
  it('finds a release by a dimension or a command, round one that does not start, and never guesses', async () => {
    const { world, registry, publish, publishBroken } = await standInReleases();
    publish('1.0.0');
    publish('1.1.0');
    publishBroken('1.2.0');
    publish('1.3.0');
    publish('1.4.0', NO_SESSION);
    const bisect = (...more) => world.harn([...ENDS, ...more]);
    const byShell = (line, ...more) => bisect('--no-diff', ...more, '--', 'sh', '-c', line);

    const { code, json } = await bisect('--dimension', 'sessionId', '--json');
    expect({ code, ...json }).to.include({ code: 0, outcome: 'found', lastGood: '1.3.0', firstBad: '1.4.0' });
    expect(json.skipped.map(({ version }) => version)).to.eql(['1.2.0']);
    expect(json.diff.verdicts[0]).to.include({ dimension: 'sessionId', lost: true });
    expect(registry.downloads).not.to.include('acme-cli@1.1.0');

    world.write('model.yaml', 'replies:\n  - steps:\n      - say: Hello.\n');
    const mocked = await byShell('echo Hi | acme | grep session', '--script', 'model.yaml');
    expect(mocked.stdout).to.match(
      /^The first bad release of acme is 1\.4\.0\.\nThe last good one is 1\.3\.0\./,
    );

    // The command exits 0 on every release, and only its step tells them apart.
    world.write('model.yaml', 'replies:\n  - steps:\n      - run: test $HARN_RELEASE != 1.4.0\n');
    const byStep = await byShell('echo Hi | acme', '--script', 'model.yaml', '--json');
    expect(byStep.json).to.include({ lastGood: '1.3.0', firstBad: '1.4.0' });

    const onPath = 'test "$(acme --version)" = "$HARN_RELEASE" && case $HARN_RELEASE in';
    const open = await byShell(`${onPath} 1.0.0) ;; 1.1.0) exit 125 ;; *) exit 3 ;; esac`, '--json');
    expect({ code: open.code, ...open.json }).to.deep.include({
      code: 1,
      outcome: 'not_narrowed',
      lastGood: '1.0.0',
      firstBad: null,
      candidates: ['1.1.0', '1.2.0', '1.3.0'],
    });

    const flaky = await byShell('! mkdir ran');
    expect(flaky.code).to.equal(1);
    expect(flaky.stdout).to.include(
      'The check is flaky, so no release is named.\nOn 1.0.0 it said: bad, good.',
    );

    const hung = await byShell('sleep 600', '--timeout', '50');
    expect(hung.stdout).to.match(
      /^1\.0\.0 was given as good, and it fails the check\..*still running after 0\.05 s/s,
    );
  });

  it('refuses a search that cannot be meant, before any download', async () => {
    const { world, registry, publish } = await standInReleases();
    for (const version of ['1.0.0', '1.1.0']) publish(version);
    const refusal = async (...words) =>
      (await world.harn(['adapter', 'bisect', 'acme', '--json', ...words])).json.error.message;
    expect(await refusal('--good', '1.0.0', '--bad', '1.1.0')).to.include('Name one way to judge a release');
    expect(await refusal('--good', '1.1.0', '--bad', '1.0.0', '--', 'true')).to.include(
      'must be older than --bad',
    );
    expect(await refusal('--good', '1.0.0', '--bad', '1.0.7', '--', 'true')).to.include(
      'has no release "1.0.7"',
    );
    expect(registry.downloads).to.eql([]);
  });
});
