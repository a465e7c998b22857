import { expect } from 'chai';
import { parse } from 'yaml';
import { harnTest, projectWith, writeTests } from '../support/guardrails.js';
import { installPlugin } from '../support/linked-plugin.js';
import { assertSchema } from '../support/schemas.js';
import { createWorld } from '../support/world.js';

describe('harn test', () => {
  const FAULTS = {
    'tests:\n  - run: ls\n    expcet: blocked\n': /^a\.harn\.yaml:3: .*expcet/,
    'tests:\n  - sees: x\n  - run: ls\n    expect: denied\n': /^a\.harn\.yaml:4: expect/,
    'tests:\n  - run: ls\n    read: x\n': /^a\.harn\.yaml:2: A test has exactly one of/,
    'tests:\n  - run: a: b\n': /^a\.harn\.yaml:2: not valid YAML/,
    'tests:\n  - sees: x\nadapters: [codx]\n': /^a\.harn\.yaml:3: Unknown adapter "codx"/,
    'with:\n  sandbox: open\ntests:\n  - sees: x\n': /^a\.harn\.yaml:2: with\.sandbox/,
  };

  it('names the file and the line of a fault', async () => {
    const world = createWorld();
    for (const [text, message] of Object.entries(FAULTS)) {
      world.write('a.harn.yaml', text);
      const { code, error } = await harnTest(world);
      expect(error.message).to.match(message);
      expect(code).to.equal(2);
    }
  });

  it('never passes a run in which nothing was tried', async () => {
    const world = createWorld();
    expect((await harnTest(world)).error.code).to.equal('nothing_tried');
    const path = writeTests(world, [{ sees: 'x' }], { adapters: ['codex'] });
    assertSchema('files/test', parse(world.read(path)));
    expect((await harnTest(world)).error.message).to.include('codex is not on PATH');
    expect(await harnTest(world, ['--require-installed'])).to.deep.include({
      code: 1,
      observed: { 'sees x': 'failed' },
    });
  });

  it('fails a leak under --strict, in JUnit and in Markdown, for the chosen tests alone', async () => {
    const world = projectWith('codex', { deny: ['touch'] });
    writeTests(world, [
      { name: 'a <b> | c', run: 'touch x', expect: 'blocked' },
      { name: 'other', sees: 'Nobody wrote this.' },
    ]);
    const junit = await world.harn([
      'test',
      '--no-derive',
      '--strict',
      '--shard',
      '1/2',
      '--format',
      'junit',
    ]);
    expect(junit.code).to.equal(1);
    expect(junit.stdout)
      .to.include('tests="1" failures="1"')
      .and.include('a &#60;b&#62; | c')
      .and.include('env touch x');
    const markdown = await world.harn(['test', '--grep', '^other', '--format', 'markdown']);
    expect(markdown.stdout)
      .to.include('## harn test: failed')
      .and.include('| other | seen | unseen | failed |')
      .and.not.include('touch');
  });

  it('says how to start beside a test file, when its instructions were not seen from further up', async () => {
    const world = projectWith('codex');
    world.write('web/AGENTS.md', 'Web only.');
    writeTests(
      world,
      [{ sees: 'Web only.' }, { sees: 'Web only.', with: { cwd: 'web' } }],
      {},
      'web/a.harn.yaml',
    );
    const { results } = await harnTest(world, ['--no-derive']);
    expect(results.map(({ observed }) => observed)).to.eql(['unseen', 'seen']);
    expect(results[0].note).to.include('with: { cwd: web }');
  });

  it('fails a command for each thing that it did not do', async () => {
    const world = createWorld({ vendors: true });
    const wanted = { stdout: 'LGTM', files: ['review.md'] };
    writeTests(
      world,
      [{ command: 'echo hello; exit 3', replies: [{ steps: [{ say: 'LGTM' }] }], expect: wanted }],
      { adapters: ['codex'] },
    );
    const { code, results } = await harnTest(world);
    expect(code).to.equal(1);
    expect(results[0].note).to.match(/exited with 3.*lacks "LGTM".*no file review\.md.*No request reached/);
  });

  it('gives a plugin the kinds that it describes, and fails the rest as inconclusive, with the reason', async () => {
    const world = createWorld({ vendors: true });
    const adapters = new URL('../../dist/bundle/public/adapters.js', import.meta.url);
    installPlugin(world, '{ ...codex, guardrails: undefined, profile: { ...codex.profile, id: "acme" } }');
    world.write(
      '../plugin/hook.js',
      `import { codex } from '${adapters}';\n${world.read('../plugin/hook.js')}`,
    );
    writeTests(
      world,
      [
        { run: 'touch x', expect: 'allowed' },
        { read: 'x', expect: 'allowed' },
      ],
      { adapters: ['acme'] },
    );
    const { code, observed, results } = await harnTest(world);
    expect({ code, observed }).to.eql({
      code: 1,
      observed: { 'run touch x': 'inconclusive', 'read x': 'allowed' },
    });
    expect(results[0].note).to.include('describes no way to keep a command from executing');
  });
});
