import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../../scripts/lib/project.js';
import { createWorld, HARN } from '../../support/world.js';

/** A linked plugin from the ACP template, whose toy agent is on the PATH as `acme`. */
async function acpPlugin() {
  const world = createWorld();
  await world.harn(['adapter', 'new', 'acme', '--acp', '--dir', 'plugin']);
  await world.harn(['plugins', 'link', 'plugin']);
  symlinkSync(world.path('plugin/stand-in.js'), join(world.bin, 'acme'));
  return world;
}

const rowOf = ({ json }, name) => json.results.find(({ dimension }) => dimension === name);

describe("an adapter author's kit", () => {
  it('goes from adapter new --acp to a passing rehearsal in 50 lines, and keeps its traffic', async () => {
    const world = await acpPlugin();
    expect(world.read('plugin/index.js').split('\n').length).to.be.at.most(50);
    expect((await world.harn(['adapter', 'bench', 'acme'])).code, 'the fixture that it comes with').to.equal(
      0,
    );
    await world.harn(['adapter', 'record', 'acme', '--output', 'plugin/fixture.json']);
    const { code, stdout } = await world.harn(['adapter', 'rehearse', 'acme', '--trace', 'trace']);
    expect(code, stdout).to.equal(0);
    expect(stdout)
      .to.match(/policyMapping +yes +rehearsed/)
      .and.match(/acme resume: The acme adapter cannot/);

    expect(readdirSync(world.path('trace/acme')).length).to.be.above(2);
    const entries = world
      .read('trace/acme/plainTurn.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const first = (type) => entries.find((entry) => entry.type === type);
    expect({
      args: first('launch').args,
      answered: first('output').message.result,
      sent: first('send').message.method,
      model: first('request').body.model,
      ok: first('end').result.ok,
    }).to.eql({
      args: ['--acp'],
      answered: { protocolVersion: 1 },
      sent: 'session/new',
      model: 'small',
      ok: true,
    });

    const fixture = JSON.parse(world.read('plugin/fixture.json'));
    world.write(
      'plugin/fixture.json',
      JSON.stringify({ ...fixture, expected: { ...fixture.expected, text: 'Other.' } }),
    );
    const hidden = await world.harn(['adapter', 'bench', 'acme', '--json']);
    expect({ code: hidden.code, basis: rowOf(hidden, 'finalResult').basis }).to.eql({
      code: 1,
      basis: 'rehearsed',
    });
    expect(rowOf(hidden, 'registration').note).to.include('contradicts finalResult');
  });

  it('calls a stale fixture stale, and does not blame the planner', async () => {
    const world = await acpPlugin();
    const fixture = JSON.parse(world.read('plugin/fixture.json'));
    world.write('plugin/fixture.json', JSON.stringify({ ...fixture, output: fixture.output.slice(1) }));
    const { note } = rowOf(await world.harn(['adapter', 'bench', 'acme', '--json']), 'invocation');
    expect(note).to.include('The fixture no longer replays').and.include('harn adapter record acme');
  });

  it('records a fixture from a CLI that declines to compact', async () => {
    const world = await acpPlugin();
    const edit = (path, from, to) => world.write(path, world.read(path).replace(from, to));
    edit('plugin/index.js', "['policy']", "['policy', 'compact']");
    edit('plugin/index.js', 'helpers.acp({', "helpers.acp({ compactCommand: '/compact',");
    edit(
      'plugin/stand-in.js',
      '  const messages =',
      "  if (prompt[0].text === '/compact') throw new Error('Too short.');\n$&",
    );
    const { code, stderr } = await world.harn(['adapter', 'record', 'acme', '--output', 'recorded.json']);
    expect(code, stderr).to.equal(0);
    expect(JSON.parse(world.read('recorded.json'))).to.deep.include({ source: 'recording', controls: [] });
  });

  it("gives a plugin's own tests the real helpers, as the guide shows", async () => {
    const world = await acpPlugin();
    const guide = world.read(join(root, 'docs/guides/writing-an-adapter.md'));
    const [example] = /^import \{ hookArgument.*?(?=^```)/ms.exec(guide);
    world.write('plugin/node_modules/.keep', '');
    symlinkSync(root, world.path('plugin/node_modules/harn'));
    const script = world.write(
      'plugin/example.js',
      `${example}console.log(invocation.args[0], sent[0].method);`,
    );
    const { stdout, stderr } = await world.run(process.execPath, [script]);
    expect(stdout, stderr).to.equal('--acp session/new\n');
  });
});

describe('shell completion', () => {
  it('completes commands and flags in bash, and is written for zsh', async () => {
    const world = createWorld();
    symlinkSync(HARN, join(world.bin, 'harn'));
    const script = `eval "$(harn autocomplete script bash)"
      offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _harn_autocomplete; echo "\${COMPREPLY[*]}"; }
      offer harn adapter reh; offer harn run --budget-u`;
    await world.harn(['autocomplete', 'bash']);
    const { stdout, stderr } = await world.run('bash', ['-c', script]);
    expect(stdout, stderr).to.equal('rehearse\n--budget-usd\n');
    expect(world.read(join(world.home, '.cache/harn/autocomplete/functions/zsh/_harn'))).to.include(
      '--budget-usd',
    );
  });
});
