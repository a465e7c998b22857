import { expect } from 'chai';
import { planGate } from '../../src/gate/run/plan.ts';
import { parseCommands } from '../../src/gate/table/commands-table.ts';

/** What a gate without a task would run. */
function commands(text) {
  const table = { path: 'AGENTS.md', rows: parseCommands(text, 'AGENTS.md').rows };
  const { checks } = planGate({ table, tasks: [], slots: [] });
  return Object.fromEntries(checks.map(({ slot, command }) => [slot, command]));
}

const HEAD = '## Commands\n\n| Name | Command |\n| --- | --- |\n';
const ROWS = '| Lint | `lint` |\n| Test | `a \\| b` |\n';

describe('a Commands table', () => {
  const forms = {
    'CRLF line endings': `${HEAD}${ROWS}`.replaceAll('\n', '\r\n'),
    ...Object.fromEntries(
      ['Commands: api', 'Commands - api', 'Commands for api'].map((title) => [
        `the heading "${title}"`,
        `${HEAD.replace('Commands', title)}${ROWS}`,
      ]),
    ),
    'other letter case': `# COMMANDS\n| NAME | COMMAND |\n|-|-|\n| LINT | lint |\n| test | a \\| b |`,
    'every spelling of a slot': `${HEAD}| **\`{{cmdLint}}\`** | \`lint\` |\n| CMD_TEST | \`a \\| b\` |\n`,
    'no outer pipes': '## Commands\n\nName | Command\n:-- | --:\nLint | `lint`\nTest | `a \\| b`\n',
    'a title straight above it': `${HEAD.replace('\n\n', '\n**Checks**\n')}${ROWS}`,
    'a heading above it': `${HEAD.replace('\n\n', '\n\n### Checks\n\nRun these.\n\n')}${ROWS}`,
    'an underlined, numbered heading': `${HEAD.replace('## Commands', '3\\. 🛠 Commands:\n---')}${ROWS}`,
    'no header': '## Commands\n\n| Lint | `lint` |\n|-|-|\n| Test | `a \\| b` |\n',
    'the command first':
      '## Commands\n\n| Command | Purpose |\n|-|-|\n| `lint` | Lint |\n| `a \\| b` | Tests |\n',
    'a description before the command':
      '## Commands\n| Name | What | Command |\n|-|-|-|\n| Lint | x | lint |\n| Test | y | a \\| b |',
    'a notes column whose header starts like a command':
      '## Commands\n| Name | How | Command notes |\n|-|-|-|\n| Lint | lint | true |\n| Test | a \\| b | true |',
    'remarks after commands': `${HEAD}| Lint | \`lint\` — fast |\n| Test | \`a \\| b\` (see \`c\`) <!-- d --> |\n`,
    'HTML for code': `${HEAD}| Lint | <code>lint</code> |\n| Test | <code>a &#124; b</code> |\n`,
    'a fold around it': `${HEAD.replace('\n\n', '\n<details>\n')}${ROWS}</details>\n`,
    'an example in a code block or a comment': `${HEAD}${ROWS}\n\`\`\`\n| Test | x |\n\`\`\`\n<!--\n\n${HEAD}| Test | y |\n-->`,
    'a table in a later section': `${HEAD}${ROWS}\n## Other\n\n| Name | Command |\n|-|-|\n| Build | x |\n`,
    'colour codes from a terminal': `${HEAD}${ROWS.replace(/.+/g, '\u001b[31m$&\u001b[0m')}`,
    'a repeated row': `${HEAD}${ROWS}${ROWS}`,
    'an unclear row that is not needed': `${HEAD}${ROWS}| Dev | \`a\` or \`b\` |\n`,
    'unfilled rows': `${HEAD}${ROWS}| Build | TODO: \`x\` |\n| Install | \`{{x}}\` |\n| Typecheck | — |\n| Validate | N/A: none |\n`,
  };
  for (const [form, text] of Object.entries(forms)) {
    it(`binds the same with ${form}`, () => expect(commands(text)).to.eql({ Lint: 'lint', Test: 'a | b' }));
  }

  for (const command of [
    'pytest a/*_b.py c/*_d.py __e__',
    "docker inspect -f '{{.Id}}' x",
    'todo-check',
    'none.sh',
    'a < b > c',
  ]) {
    it(`keeps ${command} as it is written`, () => {
      for (const cell of [command, `\`${command}\``])
        expect(commands(`${HEAD}| Test | ${cell} |`).Test).to.equal(command);
    });
  }

  for (const [cell, command] of Object.entries({
    '`a` — `b --strict` with `c`': 'a',
    '`a`（`b`）': 'a',
    '`a` (in `web/`)': 'cd web/ && a',
    '`a` — run from the apps/api/ folder': 'cd apps/api/ && a',
    '`cd web && a` (in `web/`)': 'cd web && a',
    '`a` (in `Makefile`)': 'a',
  })) {
    it(`reads ${cell} as ${command}`, () =>
      expect(commands(`${HEAD}| Test | ${cell} |`).Test).to.equal(command));
  }

  const unclear = {
    'a second command after a dash': '| Test | `a` — then `b` |',
    'a slot bound twice': '| Lint | other |',
    'a pipe that is not escaped': '| Test | `a | b` |',
    'a pipe that is not escaped, without backticks': '| Test | true || false |',
    'two commands': '| Test | `a` or `b` |',
    'two commands joined outside the backticks': '| Test | `a` && `b` |',
    'an option outside the backticks': '| Test | `a` --strict |',
    'a sentence': '| Test | run `a` |',
    'a backtick that is not closed': '| Test | `a |',
    'an HTML entity': '| Test | false &amp;&amp; true |',
    'an indented row': '     | Test | a |',
    'a comment that is never closed': '<!-- old\n| Test | a |',
    'a code block that is never closed': '```\n| Test | a |',
  };
  for (const [fault, row] of Object.entries(unclear)) {
    it(`is refused at the line of ${fault}`, () => {
      expect(() => commands(`${HEAD}| Lint | lint |\n${row}\n`))
        .to.throw(/^AGENTS.md:6: /)
        .with.property('code', 'ambiguous');
    });
  }

  it('is refused when a blank line cuts a row off', () => {
    expect(() => commands(`${HEAD}| Lint | lint |\n\n| Test | a |\n`)).to.throw(
      /^AGENTS.md:7: the row for Test/,
    );
  });
});
