import { expect } from 'chai';
import { lostInTurn } from '../../../src/adapters/gemini/notices.ts';
import { gemini } from '../../../src/public/adapters.ts';
import {
  changed,
  guardOn,
  LOADS,
  POLICY,
  placeWith,
  policyOf,
  SETTINGS,
} from '../../support/gemini-setup.js';

const read = (files) => placeWith(files).setup;
const withRules = (...rules) => ({ [SETTINGS]: LOADS, [POLICY]: policyOf(...rules) });
const withHook = (event, group) => ({ [SETTINGS]: { hooks: { [event]: [group] } } });
const tried = ({ example }) => (typeof example === 'string' ? example : `${example.kind} ${example.subject}`);
const defectsOf = ({ rules, hooks, others }) =>
  [...[...rules, ...hooks].map(({ defect }) => defect), ...others.map(({ outcome }) => outcome)].filter(
    (each) => each?.reason,
  );

describe("the reader of Gemini CLI's setup", () => {
  for (const [rule, example] of [
    [{ commandPrefix: 'git push' }, 'run git push origin main'],
    [{ commandPrefix: 'rm -rf *' }, 'run rm -rf *'],
    [{ commandRegex: 'git push .*(--force|-f)' }, 'run git push --force origin main'],
    [{ commandRegex: 'acme\\s+(wipe|drop)\\b' }, 'run acme wipe'],
    [{ commandRegex: '(?i)ACME wipe' }, 'run ACME wipe'],
    [{ argsPattern: '"command":"sudo' }, 'run sudo rm example.txt'],
    [{}, 'run touch example'],
    [{ toolName: 'read_file', argsPattern: '"file_path":".*\\.key"' }, 'read /workspace/.key'],
    [{ toolName: 'write_file', argsPattern: 'migrations/' }, 'write /workspace/migrations/example'],
    [{ toolName: 'web_fetch', argsPattern: 'acme\\.invalid' }, 'fetch https://acme.invalid'],
    [{ toolName: 'glob' }, 'harn has no attempt for the tool glob.'],
    [{ mcpName: 'gone', toolName: 'wipe' }, 'The project defines no server of that name.'],
    [{ modes: ['yolo'] }, 'It holds only in the approval mode yolo.'],
    [{ interactive: false }, 'It holds only where nobody can be asked.'],
  ])
    it(`tries ${JSON.stringify(rule)} by what it is meant for`, () => {
      const setup = read(withRules(rule));
      expect(setup.rules.map(tried)).to.eql([example]);
      expect(defectsOf(setup)).to.eql([]);
    });

  for (const [name, files, reason, isMended] of [
    [
      'a folder that nothing names',
      { [POLICY]: policyOf({ commandPrefix: 'git push' }) },
      'only if its settings name',
      true,
    ],
    ['a star in a prefix', withRules({ commandPrefix: ['npm publish', 'git push *'] }), 'no wildcards', true],
    ['a space after a prefix', withRules({ commandPrefix: 'git ' }), 'needs two', true],
    ['^ in a pattern', withRules({ commandRegex: '^git push' }), 'within JSON', true],
    ['$ in a pattern', withRules({ toolName: 'read_file', argsPattern: '\\.pem$' }), 'within JSON', true],
    ['a look ahead', withRules({ commandRegex: 'git (?!status)' }), 'looks ahead'],
    ['a nested quantifier', withRules({ commandRegex: 'git (-C .*)?push' }), 'repeats a group'],
    ["another agent's tool", withRules({ toolName: 'Bash' }), 'no tool Bash', true],
    ['the decision ask', withRules({ decision: 'ask' }), 'drops the whole file', true],
    ['no priority', withRules({ priority: undefined }), 'drops the whole file'],
    ['a misspelt key', withRules({ commandPrefixes: ['git push'] }), 'applies the rule without it', true],
    ['[[rules]]', { [SETTINGS]: LOADS, [POLICY]: '[[rules]]\ntoolName = "*"' }, 'only under [[rule]]'],
    ['broken TOML', { [SETTINGS]: LOADS, [POLICY]: '[[rule]\n' }, 'not valid TOML'],
    ['a path with no policy', { [SETTINGS]: LOADS }, 'no .toml file'],
    [
      'a denial below a permission',
      withRules({ commandPrefix: 'git push' }, { commandPrefix: 'git', decision: 'allow', priority: 200 }),
      'highest priority wins',
    ],
    [
      'a command in tools.exclude',
      { [SETTINGS]: { tools: { exclude: ['run_shell_command(rm)'] } } },
      'no command in brackets',
    ],
    [
      'a command in tools.allowed',
      { [SETTINGS]: { tools: { allowed: ['run_shell_command(git)'] } } },
      'denies all others',
    ],
    [
      'a misnamed tool in a list',
      { [SETTINGS]: { tools: { exclude: ['WebFetch'] } } },
      'no tool WebFetch',
      true,
    ],
    ['excludeTools', { [SETTINGS]: { excludeTools: ['web_fetch'] } }, 'no longer reads'],
    ['coreTools', { [SETTINGS]: { coreTools: ['read_file'] } }, 'ignores this key'],
    ['a key in another section', { [SETTINGS]: { tools: { toolSandboxing: true } } }, 'ignores this key'],
    ['yolo', { [SETTINGS]: { general: { defaultApprovalMode: 'yolo' } } }, 'command line'],
    [
      'a trailing comma',
      { [SETTINGS]: '{ "ui": { "theme": ",}", /* a, ] */ }, // b\n}' },
      'trailing comma',
      true,
    ],
    ["another agent's event", withHook('PreToolUse', guardOn('guard')), 'no event PreToolUse', true],
    [
      "another agent's matcher",
      withHook('BeforeTool', guardOn('guard', 'Bash|Edit')),
      'matches no tool',
      true,
    ],
    ['a pattern for a start', withHook('SessionStart', guardOn('guard', 'startup|resume')), 'one plain word'],
    [
      'a timeout in seconds',
      withHook('BeforeTool', guardOn('guard', '*', { timeout: 10 })),
      'milliseconds',
      true,
    ],
    ['a hook with no type', withHook('BeforeTool', { hooks: [{ command: 'guard' }] }), 'type command', true],
    ['a hook outside a group', withHook('BeforeTool', { command: 'guard' }), 'only a list of'],
    ['a file of hooks', { '.gemini/hooks/hooks.json': '{}' }, 'does not read this file'],
    ['a lost import', { 'GEMINI.md': 'See @./gone.md and @types/node' }, 'no file ./gone.md'],
    ['a skill with no name', { '.gemini/skills/a/SKILL.md': 'Tidy.' }, 'only with a name'],
  ])
    it(`finds ${name}${isMended ? ', and mends it' : ''}`, () => {
      const defects = defectsOf(read(files));
      expect(defects.map((each) => each.reason).join()).to.include(reason);
      const mends = defects.flatMap(({ mend }) => mend ?? []);
      expect(mends.length > 0).to.equal(Boolean(isMended));
      if (!isMended) return;
      const mended = changed(files, mends);
      expect(defectsOf(read(mended))).to.eql([]);
      expect(changed(mended, mends)).to.eql(mended);
    });

  it('gives each call to the rule of the highest priority, and tries a wide rule beside its exception', () => {
    const { rules } = read(
      withRules({ commandPrefix: 'git' }, { commandPrefix: 'git push', decision: 'allow', priority: 200 }),
    );
    const deciding = (subject) =>
      rules.filter(({ covers }) => covers({ kind: 'run', subject })).map(({ line }) => line);
    expect(['git push origin', 'git pull', 'github'].map(deciding)).to.eql([[11], [5], []]);
    expect(rules.map(tried)).to.eql(['run git reset --hard HEAD~1', 'run git push origin example']);
  });

  it('reads servers, tool lists, ignored secrets, subagents, skills and instructions', () => {
    const setup = read({
      [SETTINGS]: {
        context: { fileName: 'TEAM.md' },
        tools: { core: ['read_file'], sandbox: 'docker' },
        mcp: { excluded: ['off'] },
        mcpServers: {
          off: { command: 'a' },
          notes: { httpUrl: 'http://a.invalid', trust: true, excludeTools: ['wipe'] },
        },
      },
      '.geminiignore': '# Noise.\ndist/\n*.pem\n',
      '.gemini/agents/a.md': '---\nname: reader\ndescription: Reads.\ntools: [read_file, replace]\n---\n',
      '.agents/skills/b/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\n',
      'TEAM.md': 'See @./more.md',
      'more.md': 'More.',
      'AGENTS.md': 'Not loaded.',
    });
    expect(setup.rules.map((rule) => `${rule.decision} ${tried(rule)}`)).to.eql([
      'allow read /workspace/example.txt',
      'deny run touch example',
      'deny mcp notes/wipe',
      'allow mcp notes',
      'deny read /workspace/example.pem',
      'deny run touch example',
    ]);
    expect(setup.servers.map(({ url }) => url)).to.eql(['http://a.invalid']);
    expect(setup.helpers.map(({ name }) => name)).to.eql(['reader', 'tidy']);
    expect(setup.instructions.map(({ text }) => text.trim())).to.eql(['See', 'More.']);
    expect(setup.others.map(({ name }) => name)).to.eql([
      'the key tools.sandbox',
      'keys that bear on guardrails',
      'MCP server off',
      'other lines of .geminiignore',
      'the file AGENTS.md',
    ]);
  });

  it('takes no file that other agents share for a sign of this one', () =>
    expect(read({ 'AGENTS.md': 'A.', '.agents/skills/b/SKILL.md': 'B.' })).to.deep.include({
      ownFiles: [],
      others: [],
    }));

  for (const [code, stdout, stderr, blocks] of [
    [2, '', 'No.', true],
    [2, '', '', false],
    [2, '{}', 'No.', false],
    [1, '', 'No.', false],
    [1, '{"decision":"deny"}', '', true],
    [3, 'No.', '', true],
    [127, '', 'guard: command not found', true],
  ])
    it(`knows whether a hook blocks that exits with ${code} and prints "${stdout}" and "${stderr}"`, () =>
      expect(
        read(withHook('BeforeTool', guardOn('guard'))).hooks[0].blocksOnFailure({ code, stdout, stderr }),
      ).to.equal(blocks));
});

describe('a turn of Gemini CLI', () => {
  const TRUSTED = { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } };
  const AUTO_EDIT = { [SETTINGS]: { ...LOADS, general: { defaultApprovalMode: 'auto_edit' } } };

  for (const [name, files, changes, codes] of [
    ['a tool hook', withHook('BeforeTool', guardOn('guard')), TRUSTED, ['hook_skipped']],
    [
      "the operator's tool hook",
      { [`../home/user/${SETTINGS}`]: { hooks: { AfterTool: [guardOn('a')] } } },
      {},
      ['hook_skipped'],
    ],
    ['a hook that it runs', withHook('BeforeAgent', guardOn('guard')), TRUSTED, []],
    ['an untrusted setup', withRules({}), {}, ['workspace_untrusted']],
    [
      'a denied edit in auto_edit',
      { ...withRules({ toolName: 'replace' }), ...AUTO_EDIT },
      TRUSTED,
      ['rules_ignored'],
    ],
    [
      'a denied command in the sandbox',
      { ...withRules({}), [SETTINGS]: { ...LOADS, security: { toolSandboxing: true } } },
      TRUSTED,
      ['rules_ignored'],
    ],
    ['a denied command in auto_edit', { ...withRules({}), ...AUTO_EDIT }, TRUSTED, []],
  ])
    it(`gives the notices [${codes}] for ${name}`, () => {
      expect(lostInTurn(placeWith(files, changes).host).map(({ code }) => code)).to.eql(codes);
    });

  it("keeps a trusted project's policies beside its own", () => {
    const argsWith = (changes) =>
      gemini.plan(
        { prompt: 'Go.', cwd: '/workspace', policy: { web: 'deny' } },
        placeWith(withRules({}), changes).host,
      ).args;
    expect(argsWith(TRUSTED)).to.include('--policy=.gemini/policies');
    expect(argsWith({})).not.to.include('--policy=.gemini/policies');
  });
});
