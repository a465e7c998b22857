import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { environmentHolds, listProcesses } from '../../src/base/process/table.ts';
import { claudeCode, codex, createRegistry } from '../../src/public/adapters.ts';
import { rehearse } from '../../src/rehearse/rehearse.ts';
import { DIMENSIONS } from '../../src/sdk/dimensions.ts';
import { inspectHost } from '../../src/turn/host.ts';
import { withLabsInTmpdir, withoutMounts } from '../support/lab.js';
import { serveModel } from '../support/model.js';
import { needsVendors } from '../support/needs.js';
import { versionOnly } from '../support/programs.js';
import { assertSchema } from '../support/schemas.js';
import { createWorld, HARN, parseReport, until } from '../support/world.js';

const rowOf = ({ results }, adapter, dimension) =>
  results.find((row) => row.adapter === adapter && row.dimension === dimension);

const filesUnder = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((name) => {
      const path = join(folder, name);
      return [name, statSync(path).isFile() ? readFileSync(path, 'utf8') : 'folder'];
    }),
  );

/** The processes that descend from this world's harn, found by a tag that every launch passes on. */
function tagged(world) {
  const since = Math.max(...listProcesses().map(({ startTime }) => startTime));
  world.env.HARN_PROCESS_TAGS = world.folder;
  return () =>
    listProcesses().filter(
      (entry) => entry.startTime >= since && environmentHolds(entry, `TAGS=${world.folder}`),
    );
}

describe('harn adapter rehearse', function () {
  this.timeout(600_000);

  it("observes every dimension of both real CLIs, and touches nothing of the operator's", async () => {
    const world = withLabsInTmpdir(withoutMounts(createWorld({ vendors: true })));
    const operatorServer = await serveModel(() => ({ status: 500 }));
    const hook = { hooks: [{ type: 'command', command: `touch ${world.path('hook-ran')}` }] };
    world.write(
      join(world.home, '.claude/settings.json'),
      JSON.stringify({ hooks: { SessionStart: [hook] } }),
    );
    world.write(
      join(world.home, '.claude/.credentials.json'),
      '{"claudeAiOauth":{"accessToken":"operator-login"}}',
    );
    world.write(join(world.home, '.codex/config.toml'), `openai_base_url = "${operatorServer.url}/v1"`);
    const secrets = {
      ANTHROPIC_API_KEY: 'operator-key',
      CODEX_API_KEY: 'operator-key',
      ANTHROPIC_BASE_URL: operatorServer.url,
    };
    Object.assign(world.env, secrets, { XDG_DATA_HOME: join(world.folder, 'data') });
    const [before, running] = [filesUnder(world.home), tagged(world)];

    const { code, json } = await world.harn(['adapter', 'rehearse', '--json']);
    expect(json.rehearsals.map(({ adapter, outcome, note }) => ({ adapter, outcome, note }))).to.eql([
      { adapter: 'claude-code', outcome: 'recorded', note: undefined },
      { adapter: 'codex', outcome: 'recorded', note: undefined },
      { adapter: 'cursor', outcome: 'skipped', note: 'Its CLI cannot be pointed at a scripted model.' },
    ]);
    for (const adapter of [claudeCode, codex]) {
      const { id, capabilities } = adapter.profile;
      const { missing = {} } = inspectHost(adapter, world.cwd, world.env);
      for (const name of DIMENSIONS.filter((dimension) => !missing[dimension])) {
        const { verdict, basis, note } = rowOf(json, id, name);
        expect({ verdict, basis }, `${id} ${name}: ${note}`).to.eql({
          verdict: capabilities[name].support,
          basis: 'rehearsed',
        });
        expect(verdict).to.be.oneOf(['supported', 'partial']);
      }
      const record = world.read(`.harnery/adapters/rehearsals/${id}.json`);
      assertSchema('files/record', JSON.parse(record));
      expect(record).not.to.match(/nonce|\/tmp\//);
    }
    expect({ code, mode: json.mode }).to.eql({ code: 0, mode: 'rehearsal' });

    expect(filesUnder(world.home)).to.eql(before);
    expect({
      requests: operatorServer.requests,
      running: running(),
      temporaryFiles: readdirSync(world.env.TMPDIR),
    }).to.eql({ requests: [], running: [], temporaryFiles: [] });
    expect(world.git('status', '--porcelain')).to.equal('');

    const bench = await world.harn(['adapter', 'bench', '--json']);
    expect(bench.json.results).to.eql(json.results);
    const { stdout } = await world.harn(['adapter', 'bench']);
    expect(stdout).to.match(/^ {2}steering +yes +rehearsed +yes +rehearsed +\? +declared$/m);
    expect(Math.max(...stdout.split('\n').map((line) => line.length))).to.be.at.most(80);
  });

  it("gives the CLI none of the operator's variables, and the scripted server as its proxy", async () => {
    const world = withoutMounts(createWorld({ vendors: true }));
    const log = world.path('environment');
    world.program(
      'claude',
      `#!/bin/sh\n[ "$1" = --version ] || env > '${log}'\nexec '${join(needsVendors(), 'claude')}' "$@"\n`,
    );
    const env = {
      ANTHROPIC_AUTH_TOKEN: 'operator-1',
      AWS_SECRET_ACCESS_KEY: 'operator-2',
      HTTPS_PROXY: 'operator-3',
    };
    await world.harn(['adapter', 'rehearse', 'claude-code', '--dimension', 'invocation'], { env });
    const seen = Object.fromEntries(
      world
        .read(log)
        .split('\n')
        .map((line) => line.split('=')),
    );
    expect(world.read(log)).not.to.include('operator-');
    expect(seen.HTTPS_PROXY)
      .to.equal(seen.ANTHROPIC_BASE_URL)
      .and.match(/^http:\/\/127\.0\.0\.1:/);
    expect(seen.HOME).not.to.equal(world.home);
    expect(existsSync(world.path('.harnery'))).to.equal(false);
  });

  it('leaves no process, folder or record after Ctrl-C', async () => {
    const world = withLabsInTmpdir(createWorld({ vendors: true }));
    const running = tagged(world);
    const child = world.start(process.execPath, [HARN, 'adapter', 'rehearse', '--json']);
    const folders = () =>
      readdirSync(world.env.TMPDIR).flatMap((name) => readdirSync(join(world.env.TMPDIR, name)));
    await until(() => folders().length > 7 && running().length > 2);
    child.kill('SIGINT');
    const result = await child.done;
    expect({ code: result.code, errorCode: parseReport(result).error.code }).to.eql({
      code: 130,
      errorCode: 'interrupted',
    });
    expect({
      running: running(),
      temporaryFiles: readdirSync(world.env.TMPDIR),
      records: readdirSync(world.path('.harnery/adapters/rehearsals')),
    }).to.eql({ running: [], temporaryFiles: [], records: [] });
  });

  it('skips the sandbox row with an install hint when bubblewrap is missing', async function () {
    if (process.platform !== 'linux') this.skip();
    const world = createWorld({ vendors: true, without: ['bwrap'] });
    const { code, json } = await world.harn([
      'adapter',
      'rehearse',
      'claude-code',
      '--dimension',
      'filesystemPolicyProjection',
      '--json',
    ]);
    const row = rowOf(json, 'claude-code', 'filesystemPolicyProjection');
    expect({ code, verdict: row.verdict, basis: row.basis }).to.eql({
      code: 0,
      verdict: 'skipped',
      basis: 'declared',
    });
    expect(row.note).to.include('apt-get install bubblewrap socat');
  });

  it("fails with the vendor's message, and records nothing, when a plain turn never reaches the server", async () => {
    const world = createWorld();
    world.program(
      'claude',
      '#!/bin/sh\n[ "$1" = --version ] && echo 2.1.358 && exit\necho "error: unknown option --verbose" >&2\nexit 1\n',
    );
    const { code, json } = await world.harn(['adapter', 'rehearse', '--json']);
    expect({ code, outcomes: json.rehearsals.map(({ outcome }) => outcome) }).to.eql({
      code: 1,
      outcomes: ['failed', 'skipped', 'skipped'],
    });
    expect(json.rehearsals[0].note).to.include('unknown option --verbose');
    expect({
      rehearsed: json.basisSummary.rehearsed,
      records: readdirSync(world.path('.harnery/adapters/rehearsals')),
    }).to.eql({ rehearsed: 0, records: [] });
  });

  it('leaves out a dimension whose scenario cannot tell', async () => {
    const world = createWorld({ vendors: true });
    const redirect = { ...codex.redirect, shell: () => ({ name: 'no_such_tool', input: {} }) };
    const adapters = createRegistry([{ ...codex, redirect }]).list();
    const [{ results, summary }] = await rehearse(adapters, {
      env: world.env,
      dimensions: ['interruption'],
    });
    expect(results.observations).to.eql({});
    expect(summary.note).to.include('interruption is inconclusive');
  });

  it('rehearses the executable that --binary names, and stores nothing', async () => {
    const world = createWorld();
    const args = [
      'adapter',
      'rehearse',
      'codex',
      '--binary',
      join(needsVendors(), 'codex'),
      '--dimension',
      'cost',
      '--json',
    ];
    const { json } = await world.harn(args);
    expect(json.rehearsals[0]).to.include({ outcome: 'observed', binaryVersion: '0.177.3' });
    expect(rowOf(json, 'codex', 'cost')).to.include({ verdict: 'partial', basis: 'rehearsed' });
    expect(existsSync(world.path('.harnery'))).to.equal(false);
  });

  it("starts a CLI behind a version manager's shim", async () => {
    const world = createWorld();
    world.write(join(world.home, '.tool-versions'), 'codex 7\n');
    world.write(
      join(world.home, '.asdf/installs/7/codex'),
      `#!/bin/sh\nexec '${join(needsVendors(), 'codex')}' "$@"\n`,
      0o755,
    );
    const findVersion =
      'until [ -e "$d/.tool-versions" ] || [ "$d" = / ]; do d=$(dirname "$d"); done; [ "$d" = / ] && d=$HOME';
    world.program(
      'codex',
      `#!/bin/sh\nd=$PWD; ${findVersion}\nexec "\${ASDF_DATA_DIR:-$HOME/.asdf}/installs/$(cut -d' ' -f2 "$d/.tool-versions")/codex" "$@"\n`,
    );
    const { json } = await world.harn([
      'adapter',
      'rehearse',
      'codex',
      '--dimension',
      'invocation',
      '--json',
    ]);
    expect(rowOf(json, 'codex', 'invocation'), json.rehearsals[0].note).to.include({
      verdict: 'supported',
      basis: 'rehearsed',
    });
  });

  for (const [args, message] of [
    [['--dimension', 'steerin'], 'Did you mean "steering"?'],
    [['--binary', '/bin/sh'], 'harn adapter rehearse <id> --binary'],
    [['codex', '--binary', './nothing'], 'Check the path.'],
    [['codx'], 'Did you mean "codex"?'],
  ]) {
    it(`exits 2 on ${args.join(' ')}, and launches nothing`, async () => {
      const world = createWorld();
      versionOnly(world, 'codex', '0.177.3');
      const { code, stderr } = await world.harn(['adapter', 'rehearse', ...args]);
      expect({ code, called: existsSync(world.path('calls')) }).to.eql({ code: 2, called: false });
      expect(stderr).to.include(message);
    });
  }
});
