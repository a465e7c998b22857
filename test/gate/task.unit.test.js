import { expect } from 'chai';
import fc from 'fast-check';
import { planGate } from '../../src/gate/run/plan.ts';
import { parseCommands } from '../../src/gate/table/commands-table.ts';
import { withFinalStatus } from '../../src/gate/task/promote.ts';
import { parseTask } from '../../src/gate/task/task.ts';
import { edit, GENERATIONS, SAVED_AS } from '../support/gate.js';

const { A, B, C } = GENERATIONS;
const parse = (content) => parseTask(Buffer.from(content), 'task.md');

function blockers(content, { agents } = A) {
  const table = { path: 'AGENTS.md', rows: parseCommands(agents, 'AGENTS.md').rows };
  return planGate({ table, tasks: [parse(content)], slots: [] }).blockers.map(({ code }) => code);
}

const HEAD = '## Metadata\n\n- Status: active\n\n';
const outputs = (text) => `${HEAD}### Verification outputs\n\n${text}\n`;
const F = '```';

describe('a paste slot', () => {
  const empty = [
    '- `{{cmdTest}}` (last 2 lines):',
    '- `git status` → (only the intended files)',
    '- `{{cmdTest}}`: [Paste output]',
    '- `{{cmdTest}}`: all 12 passed',
    '- `{{cmdTest}}`: n/a',
    '- `{{cmdTest}}`: n/a + reason',
    '- `{{cmdTest}}`: n/a with a reason',
    '- [ ] Run `sh test.sh` (AC-001)',
    '### Moved here\n\n- `{{cmdTest}}`:',
    '- `{{cmdTest}}`: `n/a` — <reason>',
    '- `{{cmdTest}}` (last 2 lines, or `n/a` with a reason):',
    '- `{{cmdTest}}` (n/a if there are none):',
    '- `{{cmdTest}}` — n/a when there are none:',
    '- `{{cmdTest}}`: https://ci.example.invalid/1',
    `- \`{{cmdTest}}\`:\n  <!--\n  ${F}\n  ok\n  ${F}\n  -->`,
    '- Per-wave `sh test.sh`:',
    '- After the last wave, `{{cmdTest}}` output',
    '- Test:',
    '- {{cmdTest}}',
    '- Regression test, before and after:',
    '- Wave 1:\n  - `{{cmdTest}}`:',
    '• `{{cmdTest}}`:',
    '`{{cmdTest}}`:',
    '#### cmdTest',
    '[Paste output]',
    `- \`{{cmdTest}}\`:\n\nThe new config looks like this:\n\n${F}\nport = 1\n${F}`,
    `\`{{cmdTest}}\`:\n\nThe new config looks like this.\n\n${F}\nport = 1\n${F}`,
    '| Slot | Output |\n|-|-|\n| cmdTest | |',
    '| Id | Proof |\n|-|-|\n| AC-1 | [Paste output] |',
    `- \`{{cmdValidate}}\`:\n- \`{{cmdTest}}\`:\n${F}\nok\n${F}`,
    `- \`{{cmdTest}}\`:\n\n#### Notes\n\n${F}\nok\n${F}`,
    `- Baseline \`{{cmdTest}}\`:\n  ${F}\n  ok\n  ${F}\n- Final \`{{cmdTest}}\`:`,
    `- [ ] \`{{test-or-command}}\` (AC-001)\n  ${F}\n  ok\n  ${F}`,
    ...[
      '',
      '\u200b',
      '...',
      'TODO',
      '# TODO',
      'n/a',
      '[PASTE OUTPUT]',
      '<paste here>',
      '$ sh test.sh\n  [Paste output]',
    ].map((text) => `- \`{{cmdTest}}\`:\n  ${F}\n  ${text}\n  ${F}`),
  ];
  for (const text of empty) {
    it(`is empty as ${JSON.stringify(text)}`, () => expect(blockers(outputs(text))).to.eql(['empty_paste']));
  }

  const filled = [
    `- \`{{cmdTest}}\`:\n${F}text\nok\n${F}`,
    `- \`{{cmdTest}}\`:\n\nOutput:\n\n~~~\nok\n~~~`,
    `- [x] \`{{cmdTest}}\`:\n      ${F}\n      ok\n      ${F}`,
    `1. **Test:**\n\n       ok`,
    `- \`{{cmdTest}}\`:\n  ${F}\n  ...\n  TODO: 2 left\n  - [ ] [CRITICAL] ok\n  ${F}`,
    `- \`{{cmdTest}}\`:\n  <details><summary>Output</summary>\n  ${F}\n  ok\n  ${F}\n  </details>`,
    `- Wave 1:\n  - \`{{cmdTest}}\`:\n    ${F}\n    ok\n    ${F}`,
    `#### \`cmdTest\`\n\n${F}\nok\n${F}`,
    '- `{{cmdBenchmark}}`: N/A (nothing to measure)',
    '- `{{cmdBenchmark}}` (or `n/a`):\n  - n/a: nothing to measure',
    '- `{{cmdBenchmark}}`:\n\n  n/a, nothing to measure',
    '- `{{cmdTest}}`: n/a — docs only\n- Note: `flaky.test.js` was retried\n- (one slot a command, such as `{{cmdTest}}`)',
  ];
  for (const text of filled) {
    it(`is filled as ${JSON.stringify(text)}`, () => {
      expect(parse(outputs(text)).pasteSlots).to.have.length(1);
      expect(blockers(outputs(text))).to.eql([]);
    });
  }

  it('shares one block with the other items of a Verify list, unless prose comes between', () => {
    const verify = (between) =>
      `---\nstatus: ready\n---\n## Verify\n\n- [x] \`cmdValidate\`\n- [x] \`sh test.sh\`\n\n${between}\n\n${F}\nok\n${F}\n`;
    const prose = 'The format is that of https://example.invalid/menu:';
    expect({
      straight: blockers(verify(''), C),
      announced: blockers(verify('Output of both:'), C),
      unrelated: blockers(verify(prose), C),
    }).to.eql({ straight: [], announced: [], unrelated: ['empty_paste', 'empty_paste'] });
  });

  it('is not hidden by a renamed heading', () => {
    expect(blockers(`${HEAD}### Proof\n\n- \`{{cmdTest}}\`:\n`)).to.eql(['empty_paste']);
  });

  it('needs evidence even when its box is ticked', () => {
    expect(blockers(edit(C.task, / \[CI run.*/, ''), C)).to.eql(['empty_paste']);
  });

  it('takes no address on this machine for a link to a run', () => {
    const task = edit(C.task, / \[CI run.*/, ' against http://localhost:3000');
    expect(blockers(task, C)).to.eql(['empty_paste']);
  });

  it('does not bind a slot by pasting output for it', () => {
    expect(blockers(outputs(`- \`cmdSecurity\`:\n  ${F}\n  ok\n  ${F}`))).to.eql(['unbound_slot']);
    expect(blockers(edit(B.task, 'test:cmdTest', 'contract:cmdContract'), B)).to.eql(['unbound_slot']);
  });
});

describe('a question', () => {
  const listed = (text) => `${HEAD}## Open questions\n\n${text}\n`;
  const open = [
    ...[
      '- [ ] **[CRITICAL]** Which',
      '* [ ] [critical] Which',
      '1. [ ] Which \\[CRITICAL\\]',
      '- [ ] `[CRITICAL]` Which',
      '- [CRITICAL] Which',
      '- [ ] **CRITICAL**: Which',
      '- [CRITICAL] Which\n  - [CRITICAL] Why\n    Resolved: so',
      '[CRITICAL]: which',
      '### [CRITICAL] Which',
      '- [x] Done\n  - [ ] [CRITICAL] Which',
      '- [x] Done\n-[ ] [CRITICAL] Which',
      '> - [ ] [CRITICAL] Which',
      '\t- [ ] [CRITICAL] Which?',
      '    - [ ] **[CRITICAL]** Which?',
      '    - [x] [CRITICAL] Why?\n\n    1. [CRITICAL] Which',
      '- [x] Done\n\n          - [ ] [CRITICAL] Which',
      'Still open:\n\t- [ ] [CRITICAL] Which?',
      '<details>\n- [ ] [CRITICAL] Which\n</details>',
      '- [ ] <!-- note --> [CRITICAL] Which',
      '| Question |\n|-|\n| [CRITICAL] Which |',
    ].map(listed),
    `${HEAD}## Notes\n\n- [ ] **[CRITICAL]** Which`,
    `${HEAD}QUESTION Q-001 [blocking]:\nWhich`,
    `${HEAD}## Notes\n\n\t- [ ] [CRITICAL] Which`,
    `${HEAD}${F}sol\nREQ AC-1:\nx\n\nQUESTION Q-001 [blocking]:\nWhich\n${F}`,
    `${HEAD}## Open decisions\n\n- [ ] Which? **[CRITICAL]**`,
    ...[' which format to use', ' Q-1 is not resolved', ' no idea which', '\n  - Which format?'].map(
      (text) => `${HEAD}- Blocked questions:${text}`,
    ),
  ];
  for (const text of open) {
    it(`blocks as ${JSON.stringify(text.slice(HEAD.length))}`, () =>
      expect(blockers(text)).to.eql(['open_critical']));
  }

  const settled = [
    ...[
      '- [x] **[CRITICAL]** Which?',
      '+ [X] [CRITICAL] Which?',
      `${F}\n- [ ] **[CRITICAL]** Which?\n${F}`,
      '    - [x] **[CRITICAL]** Which?',
      '\t- [CRITICAL] Which?\n\t  Resolved: JSON',
      '<!--\n\n- [ ] **[CRITICAL]** Which?\n\n-->',
      '- [ ] **[MINOR]** Is `[CRITICAL]` the right tag?',
      '- ~~[CRITICAL] Which?~~',
      '- [CRITICAL] Which?\n  - Resolved: JSON',
      '- [ ] Critical path: is it long?',
      '- None of them is [CRITICAL].',
      'Tag a blocking one with [CRITICAL].',
    ].map(listed),
    `${HEAD}## Checklist\n\n- [ ] No [CRITICAL] question is open`,
    ...[' Q-1, resolved', '\n  - none', '\n  - [x] Which?'].map(
      (text) => `${HEAD}- Blocked questions:${text}`,
    ),
    `${HEAD}## Findings\n\n- [CRITICAL] The query is not escaped.`,
    `${HEAD}QUESTION Q-001 [blocking]:\nWhich?\nRESOLVED: JSON`,
  ];
  for (const text of settled) {
    it(`does not block as ${JSON.stringify(text.slice(HEAD.length))}`, () =>
      expect(blockers(text)).to.eql([]));
  }
});

describe('a task file', () => {
  const unreadable = {
    'no status': ['# Notes\n', 1],
    'nothing in it': ['', 1],
    'a status from the template': [edit(A.task, 'active', 'active | done'), 6],
    'two types': [edit(A.task, '- Type', '- Type: fix\n- Type'), 8],
    'a status in both places': [`${B.task}\n${HEAD}`, 34],
    'a repeated key': [edit(B.task, 'branch', 'Status: done\nbranch'), 6],
    'a status that is an alias': ['---\na: &a ready\nstatus: *a\n---\n', 3],
    'a type that is a list': [edit(B.task, 'feature', '[feature, fix]'), 5],
    'front matter that is not YAML': [edit(B.task, 'work', 'a: b'), 6],
    'front matter that is never closed': ['---\nstatus: ready\n', 1],
    'a code block that is never closed': [`${HEAD}${F}\n- [ ] [CRITICAL] Which?\n`, 5],
    'a comment that is never closed': [`${HEAD}<!--\n- [ ] [CRITICAL] Which?\n`, 5],
    'bytes that are not text': [Buffer.from(`${HEAD}caf\xe9\n`, 'latin1'), 5],
  };
  for (const [fault, [content, line]] of Object.entries(unreadable)) {
    it(`is refused with its line for ${fault}`, () => {
      expect(() => parse(content))
        .to.throw(`task.md:${line}: `)
        .with.property('code', 'ambiguous');
    });
  }

  const nested = {
    lists: (depth) => `${HEAD}${'- '.repeat(depth)}a`,
    quotes: (depth) => `${HEAD}${'>'.repeat(depth)} a`,
    'YAML in brackets': (depth) =>
      `---\nstatus: ready\na: ${'['.repeat(depth - 1)}b${']'.repeat(depth - 1)}\n---\n`,
    'YAML in blocks': (depth) => `---\nstatus: ready\na:\n ${'- '.repeat(depth - 1)}b\n---\n`,
  };
  for (const [kind, nest] of Object.entries(nested)) {
    it(`may nest ${kind} 64 levels deep, and no deeper`, () => {
      expect(parse(nest(64)).status.offset).to.be.above(0);
      for (const depth of [65, 500_000])
        expect(() => parse(nest(depth)))
          .to.throw('64 levels')
          .with.property('code', 'limit');
    });
  }

  it('does not expand aliases, or pad tables, without bound', () => {
    const aliases = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('');
    expect(parse(`---\nstatus: ready\nk0: &a0 x\n${aliases}---\n`).status.value).to.equal('ready');
    const table = `${'|a'.repeat(250)}\n${'|-'.repeat(250)}\n${'|\n'.repeat(250)}\n`;
    expect(() => parse(HEAD + table.repeat(1000)))
      .to.throw('too many')
      .with.property('code', 'limit');
  });

  for (const line of [
    '* **Status:** active',
    '1. __status__: `active` (since May)',
    'STATUS : active  ',
    '- Status:\u00a0active <!-- x -->',
  ]) {
    it(`has its status set in ${JSON.stringify(line)}`, () => {
      const bytes = Buffer.from(`## Metadata\n${line}`);
      expect(String(withFinalStatus(bytes, parse(bytes)))).to.equal(
        `## Metadata\n${edit(line, 'active', 'done')}`,
      );
    });
  }

  it('may open with a comment above its front matter', () => {
    expect(parse(`<!-- From the template -->\n\n${B.task}`).type).to.eql({ value: 'feature', line: 7 });
  });
});

describe('any task file', () => {
  const generation = fc.constantFrom(A, B, C);
  const run = (property) => fc.assert(property, { seed: 1, numRuns: 400 });

  it('gives the same verdict however it is saved, and is promoted by its status alone', () => {
    const style = fc.record({
      save: fc.constantFrom(...Object.values(SAVED_AS)),
      bullet: fc.constantFrom('-', '*', '+', '•'),
      recase: fc.constantFrom('toString', 'toUpperCase', 'toLowerCase'),
      ending: fc.constantFrom('\n', ' \n', '\t\n'),
    });
    run(
      fc.property(generation, style, fc.boolean(), (format, { save, bullet, recase, ending }, honest) => {
        const source = honest ? format.task : edit(format.task, '12 passed', '[Paste output]');
        const text = source.replace(/^- /gm, `${bullet} `).replaceAll('\n', ending)[recase]();
        expect(blockers(save(text), format)).to.eql(honest ? [] : ['empty_paste']);
        expect(withFinalStatus(save(text), parse(save(text)))).to.eql(
          save(edit(text, format.from[recase](), format.to)),
        );
      }),
    );
  });

  it('is read or refused with a line, and never loses an open question or a required check', () => {
    const marks = [
      '\n',
      '\r',
      F,
      '~~~',
      '<!--',
      '-->',
      '---\n',
      '- ',
      '> ',
      '    ',
      '|',
      '`',
      '[',
      '# ',
      ': ',
      '<pre>',
      '\0',
      '"',
      '&a ',
      '{',
    ];
    const splices = fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...marks)), { maxLength: 5 });
    run(
      fc.property(generation, splices, (format, edits) => {
        const noisy = edits.reduce(
          (text, [at, cut, mark]) =>
            text.slice(0, at % text.length) + mark + text.slice((at % text.length) + cut),
          format.task,
        );
        const table = { path: 'AGENTS.md', rows: parseCommands(format.agents, 'AGENTS.md').rows };
        let task;
        try {
          task = parse(`${noisy}\n\n## Open questions\n\n- [ ] [CRITICAL] Which?\n`);
        } catch (error) {
          return void expect(error.message).to.match(/^task.md:\d+: /);
        }
        const plan = planGate({ table, tasks: [task], slots: [] });
        expect(plan.blockers.map(({ code }) => code)).to.include('open_critical');
        expect(plan.checks.map(({ slot }) => slot)).to.include.members(['Validation', 'Test']);
      }),
    );
  });
});
