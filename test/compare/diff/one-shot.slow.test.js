import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { diffDocument } from '../../../src/cli/render/adapter/diff.ts';
import { writeMarkdown } from '../../../src/cli/report/markdown.ts';
import { onlyListedIn, readHelp } from '../../../src/compare/diff/one-shot/help.ts';
import { runUse } from '../../../src/compare/diff/one-shot/run-use.ts';
import { codex } from '../../../src/public/adapters.ts';
import { labFor, withoutMounts } from '../../support/lab.js';
import { needsSandbox, needsVendors } from '../../support/needs.js';
import { addToy } from '../../support/one-shot-plugin.js';
import { createWorld } from '../../support/world.js';

describe("harn adapter diff, on a plugin's one-shot mode", () => {
  let world;
  let build;
  const between = (from, to, ...more) =>
    world.harn(['adapter', 'diff', 'toy', '--from', from, '--to', to, ...more]);
  const diff = (to, ...more) => between(build('old'), to, '--json', ...more);
  const oneShot = (from, to) => between(from, to, '--only', 'one-shot', '--json');
  beforeEach(() => {
    world = createWorld();
    build = addToy(world);
  });

  it('names each kind of breakage and each change', async () => {
    const worse = build(
      'worse',
      ["type: 'done', text:", "type: 'done', message:"],
      ['end(error.message, 1)', 'end(error.message, 0)'],
      [", '--legacy']", ']'],
      ["'small'", "'tiny'"],
      ['command: {}', 'command: {}, timeout: {}'],
      ['Be brief.', 'Be brief, and use ``` for code.'],
      ["method: 'POST'", "method: 'POST', headers: { 'toy-beta': 'one, two' }"],
      ['tools, messages }', "tools, messages, thinking: { type: 'adaptive' } }"],
    );
    const { code, json } = await oneShot(build('old'), worse);
    expect({ code, ok: json.ok }).to.eql({ code: 1, ok: false });
    expect(json.broken.map(({ summary }) => summary)).to.eql([
      'toy with --json: the JSON no longer has the answer at .text of the "done" event.',
      'toy when the API refuses the request: it exits 0 where it used to fail.',
      'toy with --legacy: it fails.',
    ]);
    expect(json.broken[2].detail).to.equal('It ended with exit code 2: error: unknown flag --legacy');
    const changes = Object.fromEntries(json.changes.map((change) => [change.area, change]));
    expect(changes).to.have.keys('oneShot', 'model', 'tools', 'prompt', 'request', 'flags');
    expect(changes.request.to).to.equal('the beta one, the beta two, the field thinking.type=adaptive');
    expect(changes.model).to.include({ from: 'small', to: 'tiny' });
    expect(changes.tools.summary).to.equal('The tool shell gains timeout.');
    expect(changes.prompt.patch).to.include('\n-Be brief.\n+Be brief, and');
    expect(changes.flags.from).to.equal('--legacy');
    const markdown = writeMarkdown(diffDocument(json, { verbose: true }));
    expect(markdown).to.include.members(['### Broken', '  ````diff', '  -Be brief.']);
  });

  it('lists a check that begins to hold as a change', async () => {
    const cutting = build('cutting', ['(await stdin())', '(await stdin()).slice(0, 5000)']);
    const { code, json } = await oneShot(cutting, build('new'));
    expect({ code, changes: json.changes.map(({ summary }) => summary) }).to.eql({
      code: 0,
      changes: [
        'toy with a long prompt on stdin: it is no longer so that the prompt reaches the model cut or garbled.',
      ],
    });
  });

  it('calls neither a hidden flag nor a failure that does not repeat broken, and masks noise', async () => {
    const mark = JSON.stringify(join(withoutMounts(world).folder, 'has-failed'));
    const once = `if (args.includes('--yes') && !require('fs').existsSync(${mark})) return require('fs').writeFileSync(${mark}, '');`;
    const shaky = build(
      'shaky',
      ['listed = flags', 'listed = flags.slice(0, 2)'],
      ['const stdin', `${once} const stdin`],
    );
    const { code, json } = await oneShot(build('old'), shaky);
    expect({ code, broken: json.broken, areas: json.changes.map(({ area }) => area) }).to.eql({
      code: 0,
      broken: [],
      areas: ['flags'],
    });
    const statuses = Object.fromEntries(json.oneShot.uses.map(({ name, status }) => [name, status]));
    expect(statuses).to.include({ 'with --json': 'unsteady', 'with --legacy': 'kept' });
  });

  it("runs the user's command in a copy, and says that it starts to fail and what it no longer writes", async () => {
    world.write(
      world.path('model.yaml'),
      'replies:\n  - steps:\n      - run: touch made\n      - say: Done.\n',
    );
    const stricter = build('stricter', [", '--legacy']", ']']);
    const script = 'echo $$; toy --legacy Go';
    const { code, json } = await diff(
      stricter,
      '--only',
      'project',
      '--script',
      'model.yaml',
      '--',
      'sh',
      '-c',
      script,
    );
    expect({ code, broken: json.broken }).to.eql({
      code: 1,
      broken: [
        {
          area: 'command',
          summary: `Your command fails with exit code 2: sh -c ${script}`,
          detail: 'error: unknown flag --legacy',
        },
      ],
    });
    expect(json.changes.map(({ summary }) => summary)).to.include('Your command no longer changes made.');
    expect(json.changes.find(({ summary }) => /output/.test(summary))).to.include({ from: 'Done.' });
    expect(existsSync(world.path('made'))).to.equal(false);
  });

  it('spares an installed build the uses that it passed before, and still finds what broke', async () => {
    world.env.HARN_LAB = 'copy';
    const log = world.write(join(world.folder, 'starts'), '');
    const mark = JSON.stringify(world.path('has-failed'));
    const fs = "require('fs')";
    const noting = `${fs}.appendFileSync(${JSON.stringify(log)}, args + ' in ' + process.cwd() + '\\n');`;
    const once = `if (args.includes('--yes') && !${fs}.existsSync(${mark})) return ${fs}.writeFileSync(${mark}, '');`;
    const edit = ['const stdin', `${noting} ${once} const stdin`];
    const [installed, loose] = [build('node_modules/old', edit), build('loose', edit)];
    const compare = async (from, to) => {
      world.write(log, '');
      const { broken } = (await oneShot(from, to)).json;
      const starts = world.read(log).trim().split('\n');
      return { broken: broken.map(({ summary }) => summary), starts };
    };
    const first = await compare(installed, build('same'));
    const worse = build('worse', ["type: 'done', text:", "type: 'done', message:"]);
    const second = await compare(installed, worse);
    // The old build's accident with this use is not remembered, so it cannot hide the break.
    expect(second.broken).to.have.length(1);
    expect(second.broken[0]).to.match(/^toy with --json: the JSON no longer has the answer/);
    // Now its pass is remembered, and the break still takes three new runs of both.
    const third = await compare(installed, worse);
    expect(third.broken).to.eql(second.broken);
    expect(third.starts.filter((args) => args.includes('--yes'))).to.have.length(3);
    const outside = ({ starts }) => starts.filter((start) => start.endsWith('/outside')).length;
    expect([first, third].map(outside)).to.eql([1, 0]);

    await compare(loose, build('same'));
    expect(outside(await compare(loose, build('same')))).to.equal(1);
  });

  it('says that the command ran in a lab without mounts', async () => {
    world.env.HARN_LAB = 'copy';
    const { json } = await diff(build('same'), '--only', 'project', '--', 'toy', 'Go');
    expect(json.ok).to.equal(true);
    expect(json.assumed).to.have.length(1);
    expect(json.assumed[0]).to.match(/copied to another folder, since HARN_LAB=copy/);
  });

  it('does not pass a command that fails on both builds', async () => {
    const { code, json } = await diff(build('same'), '--only', 'project', '--', 'false');
    expect({ code, ok: json.ok, broken: json.broken }).to.eql({ code: 1, ok: false, broken: [] });
  });

  it('does not count that command as compared when another part was', async () => {
    const { stdout } = await between(build('old'), build('same'), '--only', 'one-shot', '--', 'false');
    expect(stdout)
      .to.include('It fails on the old build.')
      .and.match(/Compared: \d+ uses of toy\./);
  });

  it('compares nothing with an old build that exits 0 and never asks the model', async () => {
    const mute = build('mute', ['const stdin', 'return; const stdin']);
    const { code, json } = await oneShot(mute, build('new'));
    expect({ code, statuses: json.oneShot.uses.map(({ status }) => status) }).to.eql({
      code: 1,
      statuses: ['failed_before'],
    });
  });

  it('reads flags and their values from two layouts of help', () => {
    const before = readHelp(
      'Options:\n  -m, --mode <m>  How (choices: "a",\n                  "b", default: "a")\n  --old, --older\n',
    );
    const after = readHelp(
      'Options:\n      --mode <M>\n          How, unlike\n          --old\n\n          [possible values: a, c]\n      --older\n',
    );
    expect({ gone: onlyListedIn(before, after), come: onlyListedIn(after, before) }).to.eql({
      gone: [['--mode', 'b'], ['--old']],
      come: [['--mode', 'c']],
    });
  });
});

describe('the one-shot uses of Codex', () => {
  it('run a command through the tool that the default model is offered, and notice when that is broken', async () => {
    needsSandbox();
    const world = createWorld({ vendors: true });
    const { oneShot: mode, redirect } = codex;
    const use = mode.uses.find(({ name }) => name.includes('linked worktree'));
    const checksWith = async (flags) => {
      const binary = world.program(
        'build',
        `#!/bin/sh\nexec '${join(needsVendors(), 'codex')}' "$@" ${flags}\n`,
      );
      const target = { binary, mode, redirect, lab: await labFor(world), timeoutMs: 60_000 };
      return (await runUse(target, use)).checks;
    };
    expect(await checksWith('')).to.eql({ 'commands fail': true });
    expect(await checksWith('-c features.code_mode_host=false')).to.eql({ 'commands fail': false });
  });
});
