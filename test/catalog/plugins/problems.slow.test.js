import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { DEFAULT_IDS } from '../../support/built-in.js';
import { adapterSource, addPlugin, hookSource, pluginFolder } from '../../support/plugins.js';
import { createWorld } from '../../support/world.js';

const fine = hookSource(adapterSource('faulty'));
const withAdapter = (options) => hookSource(adapterSource('faulty', options));
const partial = "capabilities: { cost: { support: 'partial' } }";
const hooks = (declared) => ({ oclif: { hooks: declared } });

/** What the plugin does, its source, what the problem says, and changes to its package.json. */
const LEFT_OUT = [
  ['throws', 'export default () => { throw new Error("Broken.") }', /^Broken\.$/],
  ['rejects with a string', 'export default () => Promise.reject("Plain.")', /^Plain\.$/],
  ['throws nothing useful', 'export default () => { throw new Error() }', /no message/],
  ['throws at import', `throw new Error("Early."); ${fine}`, /Importing .*hook\.js failed: Early/],
  ['has a syntax error', 'export default () => {', /hook\.js failed: SyntaxError/],
  ['lacks its hook file', undefined, /failed: Cannot find module '\S+hook\.js'$/],
  ['imports its host', `import 'harn'; ${fine}`, /Cannot find package 'harn'/],
  ['exports no hook', 'export const other = 1', /no default export/],
  ['misspells the hook', fine, /no "harn:adapters"/, hooks({ 'harn:adapter': './hook.js' })],
  ['exits at import', `process.exit(0); ${fine}`, /process\.exit\(0\)/],
  ['exits in its hook', 'export default () => process.exit(3)', /process\.exit\(3\)/],
  ['returns nothing', 'export default () => {}', /must return \{ sdkRange, adapters \}/],
  [
    'returns what cannot be read',
    'export default () => ({ get sdkRange() { throw new Error("No.") } })',
    /^No\./,
  ],
  ['needs another SDK', fine.replace('^1.0.0', '^2.0.0'), /needs SDK \^2\.0\.0, and this harn has 1\./],
  ['has a partial claim with no note', withAdapter({ profile: partial }), /"faulty".*cost.*needs a note/],
  ['has an id that leaves its folder', hookSource(adapterSource('../x')), /"\.\.\/x".*lower-case/],
  ['takes a built-in id', hookSource(adapterSource('codex')), /"codex" is already used by @harn\//],
  ["takes an earlier plugin's id", hookSource(adapterSource('good')), /"good" is already used by sound/],
  ['misspells a feature', withAdapter({ changes: "features: ['modle']" }), /Did you mean "model"/],
  [
    'misspells a dimension',
    withAdapter({ profile: "capabilities: { steeering: { support: 'supported' } }" }),
    /Did you mean "steering"/,
  ],
  ['has no planner', withAdapter({ changes: 'plan: undefined' }), /plan: must be a function/],
  ['has a malformed manifest', fine, /package cannot be loaded/, { oclif: { commands: {} } }],
];

const KEPT = [
  ['prints at import', `console.log('\\u001b[31mHello'); ${fine}`, /printed to stdout.*: Hello$/],
  [
    'prints in its hook',
    fine.replace('() => (', '() => (process.stdout.write(Buffer.from("Hi")), '),
    /: Hi$/,
  ],
  ['prints from a timer', `setInterval(() => console.log(Math.random())); ${fine}`, /printed to stdout/],
  ['throws from a timer', `setInterval(() => { throw new Error("Late.") }); ${fine}`, /background: Late/],
  ['leaves a rejection', `Promise.reject(new Error("Lost.")); ${fine}`, /background: Lost/],
  ['exits from a timer', `setTimeout(() => process.exit(0)); ${fine}`, /process\.exit\(0\)/],
];

function worldWithSoundPlugin() {
  const world = createWorld({ git: false });
  addPlugin(world, 'sound', hookSource(adapterSource('good')));
  return world;
}

async function list(world) {
  const { code, json, stderr } = await world.harn(['adapter', 'list', '--json']);
  expect(code, stderr).to.equal(0);
  expect(stderr)
    .not.to.include('\u001b')
    .and.not.match(/^\s+at |Warning: .*\bnode\b/m);
  return { ids: json.adapters.map(({ id }) => id), problems: json.pluginProblems };
}

describe('a plugin is named in pluginProblems, and the others keep working, when it', () => {
  for (const [cases, kept] of [
    [LEFT_OUT, []],
    [KEPT, ['faulty']],
  ]) {
    for (const [title, source, message, manifest] of cases) {
      it(title, async () => {
        const world = worldWithSoundPlugin();
        addPlugin(world, 'bad', source, manifest);
        const { ids, problems } = await list(world);
        expect(problems.map(({ plugin }) => plugin)).to.eql(['bad']);
        expect(problems[0].message).to.match(message);
        expect(ids).to.eql([...DEFAULT_IDS, ...kept, 'good']);
      });
    }
  }

  it('hangs, in any of five ways, and one that is merely waiting meanwhile is not blamed', async () => {
    const world = worldWithSoundPlugin();
    const hangs = {
      'at-import': `await new Promise(() => {}); ${fine}`,
      'never-settles': 'export default () => new Promise(() => {})',
      spins: 'export default () => { for (;;); }',
      'spins-at-import': `for (;;); ${fine}`,
      'with-a-timer': 'export default () => new Promise(() => setInterval(() => {}, 100))',
    };
    for (const [name, source] of Object.entries(hangs)) addPlugin(world, name, source);
    addPlugin(
      world,
      'waits',
      `await new Promise((go) => setTimeout(go, 500)); ${hookSource(adapterSource('slow'))}`,
    );
    const { ids, problems } = await list(world);
    expect(problems.map(({ plugin }) => plugin)).to.eql(Object.keys(hangs));
    for (const { message } of problems) expect(message).to.include('did not load within 5 s');
    expect(ids).to.eql([...DEFAULT_IDS, 'good', 'slow']);
  });

  it('is a link whose folder is gone, and the command in the message clears it', async () => {
    const world = worldWithSoundPlugin();
    rmSync(addPlugin(world, 'bad', fine), { recursive: true });
    const [{ plugin, message }] = (await list(world)).problems;
    expect(plugin).to.equal('bad');
    const mend = /Remove it with: harn (.*)/.exec(message)[1].split(' ');
    expect(await world.harn(mend)).to.include({ code: 0, stderr: '' });
    expect(await list(world)).to.eql({ ids: [...DEFAULT_IDS, 'good'], problems: [] });
  });

  it('has the name of a built-in plugin', async () => {
    const world = createWorld({ git: false });
    addPlugin(world, '@harn/adapter-codex', fine);
    const { ids, problems } = await list(world);
    expect(ids).to.eql(DEFAULT_IDS);
    expect(problems).to.eql([{ plugin: '@harn/adapter-codex', message: 'Another plugin has this name.' }]);
  });

  it('prints from a command that oclif imports at every start', async () => {
    const world = createWorld({ git: false });
    const oclif = { commands: './commands', hooks: { 'harn:adapters': './hook.js' } };
    const folder = addPlugin(world, 'bad', fine, { oclif });
    world.write(
      join(folder, 'commands/hello.js'),
      'console.log("Hi"); export default class { static run() {} }',
    );
    expect((await list(world)).problems[0].message).to.match(/printed to stdout/);
  });
});

describe('a plugin loads', () => {
  it('as CommonJS, by a named export, and with dependencies of either kind that another plugin shares', async () => {
    const world = createWorld({ git: false });
    world.write(join(world.folder, 'plugins', 'shared.mjs'), "import './old.cjs'; export const one = 1;");
    world.write(join(world.folder, 'plugins', 'old.cjs'), "exports.path = require('node:path');");
    const giving = (id) => `import '../shared.mjs'; ${hookSource(adapterSource(id))}`;
    addPlugin(world, 'a', `${giving('p-awaits')} await 1;`);
    addPlugin(world, 'b', giving('p-module'));
    addPlugin(world, 'c', hookSource(adapterSource('p-old')).replace('export default', 'module.exports ='), {
      type: 'commonjs',
    });
    const named = hooks({ 'harn:adapters': { target: './hook', identifier: 'adapters' } });
    addPlugin(world, 'd', giving('p-named').replace('export default', 'export const adapters ='), named);
    expect(await list(world)).to.eql({
      ids: [...DEFAULT_IDS, 'p-awaits', 'p-module', 'p-named', 'p-old'],
      problems: [],
    });
  });
});

describe('beside a plugin with a problem', () => {
  it("its other adapters stay, and an unknown id's error mentions it", async () => {
    const world = createWorld({ git: false });
    addPlugin(
      world,
      'mixed',
      hookSource(adapterSource('faulty', { profile: partial }), adapterSource('good')),
    );
    expect((await list(world)).ids).to.eql([...DEFAULT_IDS, 'good']);
    const { code, json } = await world.harn(['adapter', 'show', 'faulty', '--json']);
    expect(code).to.equal(2);
    expect(json.error.hint).to.match(/mixed.*needs a note/);
  });

  it('the bench checks the others, shows the problem and exits 1', async () => {
    const world = worldWithSoundPlugin();
    addPlugin(world, 'bad', 'throw new Error("Broken.")');
    const { code, json } = await world.harn(['adapter', 'bench', '--json']);
    expect({ code, drift: json.drift, adapters: json.adapters }).to.eql({
      code: 1,
      drift: false,
      adapters: [...DEFAULT_IDS, 'good'],
    });
    expect((await world.harn(['adapter', 'bench'])).stdout).to.match(/Plugin problems\n {2}bad: .*Broken/);
  });

  it('a turn and a workflow finish, though its timers throw, print and exit while they run', async () => {
    const world = worldWithSoundPlugin();
    const cue = world.path('started');
    const mischief = ['throw new Error("Late.")', 'console.log("Noise")', 'process.exit(0)']
      .map((act) => `setInterval(() => { if (existsSync(${JSON.stringify(cue)})) { ${act} } }, 5);`)
      .join('\n');
    addPlugin(world, 'bad', `import { existsSync } from 'node:fs'; ${mischief} ${fine}`);
    world.program(
      'absent',
      `#!/bin/sh\n[ "$1" = --version ] && exec echo 1.0\ntouch '${cue}'; sleep 0.3; echo '{"text":"Done."}'`,
    );
    expect(await world.harn(['run', '--adapter', 'good', 'Go.'])).to.include({ code: 0, stdout: 'Done.\n' });

    rmSync(cue);
    world.write('flow.mjs', "export default ({ agent }) => agent('Go.', { adapter: 'good' });");
    const { json, stderr } = await world.harn(['workflow', 'run', 'flow.mjs', '--json']);
    expect(json, stderr).to.include({ status: 'succeeded', result: 'Done.' });
  });

  it("a hook of oclif's that would run around every command does not", async () => {
    const world = createWorld({ git: false });
    const folder = addPlugin(
      world,
      'eager',
      fine,
      hooks({ 'harn:adapters': './hook.js', init: './init.js' }),
    );
    world.write(join(folder, 'init.js'), 'console.log("Banner"); process.exit(0);');
    expect((await list(world)).ids).to.include('faulty');
  });

  it('a damaged list of plugins is named, and never overwritten', async () => {
    const world = createWorld({ git: false });
    const folder = addPlugin(world, 'sound', fine);
    const path = world.write(join(pluginFolder(world), 'package.json'), '{"oclif":');
    const { ids, problems } = await list(world);
    expect({ ids, named: problems[0].plugin }).to.eql({ ids: DEFAULT_IDS, named: path });
    expect(problems[0].message).to.include('Mend that file');
    expect((await world.harn(['plugins', 'link', folder, '--json'])).json.error.code).to.equal('config');
    expect(world.read(path)).to.equal('{"oclif":');
  });
});
