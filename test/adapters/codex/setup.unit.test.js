import { expect } from 'chai';
import { guardrails } from '../../../src/adapters/codex/guardrails/guardrails.ts';
import { denierIn } from '../../../src/adapters/codex/guards/denials.ts';
import { codexSetup } from '../../support/codex-setup.js';

const CONFIG = '.codex/config.toml';
const HOOKS = '.codex/hooks.json';
const RULE = 'prefix_rule(["a"], "forbidden")';
const handler = { type: 'command', command: 'a' };

const configured = (text) => codexSetup({ [CONFIG]: text });
const profile = (text, parent = ':workspace') =>
  `default_permissions = "p"\n[permissions.p]\nextends = "${parent}"\n${text}`;
const inProject = (lines) => profile(`[permissions.p.filesystem.":workspace_roots"]\n${lines}`);
const server = (text) => `[mcp_servers.db]\ncommand = "a"\n${text}`;
const hooked = (hooks) => ({ [HOOKS]: { hooks } });

const shown = ({ decision, example, defect }) =>
  [
    decision,
    typeof example === 'string' ? 'untried' : `${example.kind} ${example.subject}`,
    example.in && `in ${example.in}`,
    defect && 'dead',
  ]
    .filter(Boolean)
    .join(' ');

describe("Codex's setup", () => {
  for (const [files, ...expected] of [
    [
      { [CONFIG]: 'model = "a"\npersonality = "b"\n[features]\nhooks = true' },
      'untried the keys model, personality, features',
    ],
    [
      { [CONFIG]: 'surprise = 1\n[sandbox_workspace_write]\nnetwork = false' },
      'untried the keys surprise, sandbox_workspace_write.network',
    ],
    [{ [CONFIG]: '[profiles.x]\nsandbox_mode = "read-only"' }, 'untried the key profiles'],
    [{ [CONFIG]: '[plugins."a@b"]\nenabled = true' }, 'untried the key plugins'],
    [{ [CONFIG]: 'approval_policy = "on-request"' }, 'untried the key approval_policy'],
    [
      { [CONFIG]: '[sandbox_workspace_write]\napproval_policy = "never"' },
      'dead the key sandbox_workspace_write.approval_policy',
    ],
    [
      { [CONFIG]: 'sandbox_mode = "danger-full-access"\nsandbox_workspace_write.network_access = false' },
      'dead the key sandbox_workspace_write.network_access',
    ],
    [
      { [CONFIG]: 'sandbox_mode = "read-only"\nsandbox_workspace_write.network_access = false' },
      'untried the key sandbox_workspace_write.network_access',
    ],
    [
      { [CONFIG]: `sandbox_mode = "read-only"\n${profile('[permissions.q]')}` },
      'untried the key sandbox_mode',
      'untried the key permissions.q',
    ],
    [
      { [CONFIG]: profile('deny = ["a"]\nnetwork.allowed_domains = ["a.test"]') },
      'dead the key permissions.p.deny',
      'dead the key permissions.p.network.allowed_domains',
    ],
    [{ [CONFIG]: profile('filesystem."/usr" = "read"') }, "untried the profile's paths /usr"],
    [{ [CONFIG]: server('enabled = false') }, 'untried the key mcp_servers.db'],
    [
      { [CONFIG]: server('disabledTools = ["a"]\ndefault_tools_approval_mode = "writes"') },
      'untried the key mcp_servers.db.default_tools_approval_mode',
      'untried the key mcp_servers.db.disabledTools',
    ],
    [{ [HOOKS]: { PreToolUse: [] } }, 'dead the key PreToolUse of hooks.json'],
    [{ [HOOKS]: { description: 'a', hooks: { Notification: [] } } }],
    [hooked({ preToolUse: [{ hooks: [handler] }] }), 'dead the hooks of preToolUse'],
    [hooked({ PreToolUse: [handler] }), 'dead an entry of PreToolUse without "hooks"'],
    [
      hooked({ Stop: [{ name: 'a', hooks: [{ ...handler, if: 'b', timeout: 1 }] }] }),
      'untried the key name of a Stop hook',
      'dead the key if of a Stop hook',
    ],
    [{ 'AGENTS.override.md': '\n', 'AGENTS.md': 'A.' }, 'dead the file AGENTS.md'],
    [{ 'AGENTS.override.md': 'B.', 'AGENTS.md': 'A.' }, 'untried the file AGENTS.md'],
    [{ 'AGENTS.md': 'A.\n@docs/b.md\n' }, 'untried the imports of AGENTS.md'],
    [{ '.codex/AGENTS.md': 'A.' }, 'dead the file .codex/AGENTS.md'],
    [{ '.codex/AGENTS.md': 'A.', 'AGENTS.md': 'Read .codex/AGENTS.md.' }],
    [{ '.codex/a.rules': RULE }, 'dead the file .codex/a.rules'],
    [{ '.codex/rules/a.star': RULE }, 'dead the file .codex/rules/a.star'],
    [{ '.codex/rules/sub/a.rules': RULE }, 'dead the file .codex/rules/sub/a.rules'],
    [
      { '.codex/rules/a.rules.example': RULE, '.codex/rules/b.md': RULE, '.codex/prompts/c.md': '' },
      'untried the rest of .codex: rules/, prompts/',
    ],
    [{ '.codex/hooks/hooks.json': {} }, 'dead the file .codex/hooks/hooks.json'],
    [{ '.codex/requirements.toml': '' }, 'dead the file .codex/requirements.toml'],
    [
      {
        '.codex/hooks/guard.sh': '',
        ...hooked({ Stop: [{ hooks: [{ ...handler, command: 'sh guard.sh' }] }] }),
      },
    ],
    [{ '.agents/skills/a/skill.md': '' }, 'dead the skill a'],
    [
      { '.agents/skills/a/SKILL.md': '---\nallowed-tools: Read\n---\n' },
      'untried the hooks and allowed-tools of skills',
    ],
    [{ '.codex/agents/a.toml': 'name = "a"\n[mcp_servers.b]' }, 'untried the key mcp_servers'],
    [
      { '.codex/agents/a.toml': 'name = "a"', [CONFIG]: 'agents.enabled = false' },
      'untried the subagent a',
      'untried the key agents',
    ],
    [
      { '.codex/agents/a.toml': 'name = "a"', [CONFIG]: 'model = "gpt-5.5"' },
      'untried the subagent a',
      'untried the key model',
    ],
    [{ '.agents/plugins/marketplace.json': {} }, 'untried its plugins'],
  ])
    it(`accounts for ${JSON.stringify(files)}`, () =>
      expect(
        codexSetup(files).others.map(({ name, outcome }) => `${outcome.reason ? 'dead' : 'untried'} ${name}`),
      ).to.eql(expected));

  for (const [text, ...expected] of [
    [
      inProject('"." = "write"\n".env" = "deny"\nlocked = "read"'),
      'deny read /workspace/.env',
      'deny write /workspace/locked',
    ],
    [inProject('"**/*.pem" = "none"'), 'deny read /workspace/example.pem'],
    [inProject('"~/.ssh" = "deny"\n"$HOME/.aws" = "deny"'), 'deny read ~/.ssh', 'deny read ~/.aws dead'],
    [profile('filesystem."~/.ssh" = "deny"\nfilesystem."/opt" = "read"'), 'deny read ~/.ssh'],
    [
      profile('filesystem."/b" = "write"\n[permissions.q.filesystem]\n"/a" = "deny"\n"/b" = "deny"', 'q'),
      'deny read /a',
    ],
    [
      server('disabled_tools = ["a", "del_*", "mcp__db__b"]'),
      'deny mcp db/a',
      'deny untried dead',
      'deny mcp db/b dead',
    ],
    [
      server('tools.a.approval_mode = "prompt"\ntools.b.approval_mode = "approve"'),
      'ask mcp db/a',
      'allow mcp db/b',
    ],
    [server('default_tools_approval_mode = "prompt"'), 'ask mcp db'],
    [
      server('default_tools_approval_mode = "prompt"\ndisabled_tools = ["a"]'),
      'deny mcp db/a',
      'ask untried',
    ],
    [
      server('default_tools_approval_mode = "approve"\nenabled_tools = ["a"]'),
      'deny untried',
      'allow mcp db/a',
    ],
    [`approval_policy = "never"\n${server('tools.a.approval_mode = "prompt"')}`, 'deny mcp db/a'],
  ])
    it(`has the rules of ${JSON.stringify(text)}`, () =>
      expect(configured(text).rules.map(shown)).to.eql(expected));

  for (const [text, covered, spared] of [
    [
      inProject('keys = "deny"\n"keys/open" = "read"'),
      'read /workspace/keys/a',
      'read /workspace/keys/open/a',
    ],
    [inProject('locked = "read"'), 'edit /workspace/locked/a', 'read /workspace/locked/a'],
    [inProject('"*.pem" = "deny"'), 'write /workspace/a.pem', 'read /workspace/a/b.pem'],
    [server('enabled_tools = ["a"]'), 'mcp db/b', 'mcp db/a'],
  ])
    it(`has a rule that covers ${covered} and spares ${spared}`, () =>
      expect(
        [covered, spared]
          .map((each) => each.split(' '))
          .map(([kind, subject]) => configured(text).rules[0].covers({ kind, subject })),
      ).to.eql([true, false]));

  for (const [text, withholds, hosts] of [
    ['sandbox_mode = "read-only"', ['write ./', 'write ~/', 'network']],
    ['sandbox_mode = "workspace-write"', ['write ~/', 'network']],
    ['sandbox_workspace_write.network_access = true', ['write ~/']],
    ['sandbox_mode = "workspace-write"\nsandbox_workspace_write.writable_roots = ["~"]', ['network']],
    ['sandbox_mode = "danger-full-access"', []],
    ['default_permissions = ":danger-full-access"', []],
    ['default_permissions = ":read-only"', ['write ./', 'write ~/', 'network']],
    [inProject('"." = "read"'), ['write ./', 'write ~/', 'network']],
    [profile('network.enabled = true'), ['write ~/']],
    [
      profile('network = { enabled = true, domains."a.test" = "allow" }'),
      ['write ~/', 'network'],
      ['a.test'],
    ],
  ])
    it(`withholds ${withholds.join(', ') || 'nothing'} under ${JSON.stringify(text)}`, () =>
      expect(configured(text).sandboxes.map((each) => [each.withholds, each.hosts])).to.eql([
        [withholds, hosts],
      ]));

  it('takes the sandbox of the nearest config', () => {
    const files = {
      [CONFIG]: inProject('".env" = "deny"'),
      [`sub/${CONFIG}`]: 'sandbox_mode = "danger-full-access"',
    };
    expect(codexSetup(files, '/workspace/sub').sandboxes.map(({ withholds }) => withholds)).to.eql([[]]);
  });

  for (const [text, mode, decision] of [
    ['', undefined, 'ask'],
    ['approval_policy = "never"', 'approval_policy = "never"', 'deny'],
    ['approval_policy.granular.rules = false', undefined, 'deny'],
    ['approvals_reviewer = "auto_review"', 'approvals_reviewer = "auto_review"', 'ask'],
    ['approvals_reviewer = "user"', undefined, 'ask'],
  ])
    it(`expects a prompt rule to ${decision} under ${text || 'the defaults'}`, () => {
      const found = codexSetup({ [CONFIG]: text, '.codex/rules/a.rules': 'prefix_rule(["a"], "prompt")' });
      expect([found.mode?.text, found.rules[0].decision]).to.eql([mode, decision]);
    });

  for (const [matcher, tools, instead] of [
    [undefined, 'exec_command apply_patch mcp__db__a'],
    ['Bash', 'exec_command'],
    ['(?i)^bash$', 'exec_command'],
    ['Bash|Read', 'exec_command'],
    ['apply_patch', 'apply_patch'],
    ['Edit|Write', 'apply_patch'],
    ['mcp__db__.*', 'mcp__db__a'],
    ['mcp__db', ''],
    ['bash', '', 'Bash'],
    ['exec_command', '', 'Bash'],
    ['Bash(git *)', '', 'Bash'],
    ['Read', '', 'Bash'],
    ['MultiEdit', '', 'apply_patch'],
    ['Edit, Write', '', 'apply_patch'],
  ])
    it(`fires the matcher ${matcher} for ${tools || 'no tool'}`, () => {
      const [hook] = codexSetup(hooked({ PreToolUse: [{ matcher, hooks: [handler] }] })).hooks;
      expect(['exec_command', 'apply_patch', 'mcp__db__a'].filter(hook.matches).join(' ')).to.equal(tools);
      expect(hook.defect?.instead).to.equal(instead && `the matcher "${instead}"`);
    });

  for (const [event, group, expected, config = ''] of [
    ['PreToolUse', {}, 'fires canRefuse'],
    ['PostToolUse', {}, 'fires'],
    ['PermissionRequest', {}, 'canRefuse'],
    ['PreModelRequest', {}, 'fires'],
    ['SubagentStart', {}, ''],
    ['PreToolUse', { hooks: [{ ...handler, async: true }] }, 'fires canRefuse isAsync'],
    ['PreToolUse', { matcher: '(?!Read).*' }, 'canRefuse defect'],
    ['PreToolUse', { matcher: 'spawn_agent' }, 'canRefuse untried'],
    ['Stop', { hooks: [{ type: 'mcp_tool' }] }, 'fires untried'],
    ['Stop', { hooks: [{ type: 'prompt' }] }, 'fires defect'],
    ['Stop', { hooks: [{ command: 'a' }] }, 'fires defect'],
    ['Stop', {}, 'fires defect', 'features.hooks = false'],
  ])
    it(`reads a ${event} hook with ${JSON.stringify(group)} ${config} as: ${expected}`, () => {
      const [hook] = codexSetup({
        [CONFIG]: config,
        ...hooked({ [event]: [{ hooks: [handler], ...group }] }),
      }).hooks;
      expect(
        ['fires', 'canRefuse', 'isAsync', 'untried', 'defect'].filter((key) => hook[key]).join(' '),
      ).to.equal(expected);
    });

  it('finds fallback instructions, subagents and skills', () => {
    const { instructions, helpers, rules } = codexSetup({
      [CONFIG]:
        'project_doc_fallback_filenames = ["TEAM.md"]\ndeveloper_instructions = "B."\nagents.scout.config_file = "a.toml"',
      'TEAM.md': 'A.',
      '.codex/a.toml': 'sandbox_mode = "read-only"',
      '.codex/agents/b.toml': 'name = "critic"',
      '.agents/skills/group/c/SKILL.md': '---\nname: "ship"\n---\n',
      '.codex/skills/d/SKILL.md': '---\ndescription: a\n---\nname: no',
    });
    expect(instructions.map(({ text }) => text)).to.eql(['A.', 'B.']);
    expect(helpers.map(({ kind, name }) => `${kind} ${name}`)).to.eql([
      'agent critic',
      'agent scout',
      'skill ship',
      'skill d',
    ]);
    expect(rules.map(shown)).to.eql(['deny write /workspace/example in scout dead']);
  });
});

describe("Codex's warnings", () => {
  const log = (part, words) =>
    `\u001b[2m2026-01-01T00:00:00.0Z\u001b[0m \u001b[31mERROR\u001b[0m ${part}: ${words}\n`;
  const warning = (message) => ({ method: 'warning', params: { message } });
  for (const [messages, stderr, ...expected] of [
    [[warning('Never seen before.')], '', 'settings_ignored Never seen before.'],
    [
      [{ method: 'deprecationNotice', params: { summary: 'Gone.', details: 'Use b.' } }],
      '',
      'settings_ignored Gone. Use b.',
    ],
    [
      [{ method: 'configWarning', params: { summary: 'A.\n  b' } }, warning('A.\n  b')],
      log('codex_app_server', 'A.\n  b'),
      'settings_ignored A. b',
    ],
    [
      [{ method: 'configWarning', params: { summary: 'Error parsing rules;', details: 'a\nsecret' } }],
      '',
      'rules_ignored Error parsing rules; a',
    ],
    [
      [],
      log('codex_core::session::session', 'failed to load skill a'),
      'settings_ignored failed to load skill a',
    ],
    [[], 'WARNING: something new\n', 'settings_ignored something new'],
    [[], log('codex_core::tools::router', 'error=patch rejected by user')],
    [[], 'WARNING: proceeding, even though we could not create PATH aliases\n'],
    [[warning('Model metadata for `a` not found.'), warning('`[features].multi_agent` is deprecated.')], ''],
    [
      [
        warning('loading hooks from both a and b'),
        { method: 'guardianWarning', params: { message: 'Automatic approval review failed' } },
      ],
      '',
    ],
    [
      [null, 'text', { id: 1 }, { method: 'warning' }, { method: 'turn/started', params: { message: 'a' } }],
      '',
    ],
  ])
    it(`are ${JSON.stringify(expected)} for ${JSON.stringify([messages, stderr])}`, () =>
      expect(
        guardrails.warnings({ messages, stderr }).map(({ code, message }) => `${code} ${message}`),
      ).to.eql(expected));

  const THREAD = '019a4f6e-7c1d-7b32-9e55-0c2f6a1d8b47';
  for (const [words, isOfSetup] of [
    ['failed to flush rollout recorder: no such file', false],
    [`failed to record items: thread ${THREAD} not found`, false],
    ['failed to send event: channel closed', false],
    ['the channel is closed', false],
    ['sending into a closed channel', false],
    ['failed to write to stdout: Broken pipe (os error 32)', false],
    ['timed out waiting for shutdown', false],
    ['the session was shut down', false],
    ['internal error; agent loop died unexpectedly', false],
    ['unknown key max_threads in thread settings', true],
    ['failed to load the agent role channel', true],
    ['failed to load skill /p/.codex/skills/rollout/SKILL.md: missing field `name`', true],
    ['failed to parse hooks config /p/shutdown/.codex/hooks.json', true],
    ['Error parsing rules; /p/.codex/rules/a.rules: example did not match: shutdown -h now', true],
  ])
    it(`${isOfSetup ? 'keep' : "leave out, as about a thread's end,"} the log line "${words}"`, () => {
      const found = guardrails.warnings({ messages: [], stderr: log('codex_core::session', words) });
      expect(found.map(({ message }) => message)).to.eql(isOfSetup ? [words] : []);
    });

  it("keep a warning that Codex sends, though it has the words of a thread's end", () => {
    const messages = [warning('The hook shutdown.sh is skipped.')];
    expect(guardrails.warnings({ messages, stderr: '' })).to.have.length(1);
  });

  for (const [said, by] of [
    ['Command blocked by PreToolUse hook: no', 'hook'],
    ['`bash -lc a` rejected: policy forbids commands starting with `a`', 'rule'],
    ['approval policy is Never; reject command', 'approval'],
    ['Rejected("Automatic approval review failed: guardian assessment was not valid JSON")', 'approval'],
    [
      'apply_patch verification failed: Failed to read file to update a: Permission denied (os error 13)',
      'sandbox',
    ],
    ['apply_patch verification failed: Failed to find expected lines', undefined],
  ])
    it(`put "${said}" down to ${by}`, () => expect(denierIn(said)).to.equal(by));
});
