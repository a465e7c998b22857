import { expect } from 'chai';
import { claudeCode } from '../../../src/public/adapters.ts';
import { STANDARD_HOST } from '../../../src/turn/host.ts';

const hostWith = (files) => ({
  ...STANDARD_HOST,
  readFile: (path) => files[path],
  listFolder: (folder) =>
    Object.keys(files).flatMap((path) =>
      path.startsWith(`${folder}/`) ? path.slice(folder.length + 1).split('/')[0] : [],
    ),
});
const BASE = { prompt: 'Go.', cwd: '/workspace' };

describe("Claude Code's automatic mode", () => {
  const policy = { 'shell:git status*': 'allow' };
  for (const [what, request, defaultMode, isBarred] of [
    ['a policy', { policy }, undefined, true],
    ['a policy in another mode', { policy }, 'acceptEdits', true],
    ['a sandbox', { sandbox: 'read-only' }, 'auto', true],
    ['a policy where the operator chose it', { policy }, 'auto', false],
    ['no policy, as in a test or an audit', {}, undefined, false],
  ])
    it(`is ${isBarred ? 'off' : 'left alone'} under ${what}`, () => {
      const host = hostWith({
        '/home/user/.claude/settings.json': JSON.stringify({ permissions: { defaultMode } }),
      });
      const { args } = claudeCode.plan({ ...BASE, ...request }, host);
      expect(args.some((arg) => arg.includes('"disableAutoMode":"disable"'))).to.equal(isBarred);
    });
});

describe("Claude Code's questions", () => {
  const host = hostWith({ '/workspace/.claude/skills/hooked/SKILL.md': '---\nhooks: { Stop: [] }\n---\n' });
  function ask(request, permissionMode, question) {
    const normalizer = claudeCode.normalize({ ...BASE, ...request }, host);
    normalizer.receive({ type: 'system', subtype: 'init', permissionMode, skills: ['plain', 'hooked'] });
    const { events } = normalizer.receive({
      type: 'control_request',
      request_id: 'q',
      request: { subtype: 'can_use_tool', tool_use_id: 't', ...question },
    });
    return events.length === 0 ? 'passes' : events[0].leavesSandbox ? 'leaves' : 'goes to the host';
  }
  const exit = { tool_name: 'ExitPlanMode' };
  const skill = (name, more) => ({ tool_name: 'Skill', input: { skill: name }, ...more });
  const boxed = { sandbox: 'workspace-write', policy: { all: 'allow' } };

  for (const [what, expected, ...given] of [
    ["the end of the model's own plan", 'passes', {}, 'default', exit],
    ['that under a sandbox', 'passes', { sandbox: 'read-only' }, 'default', exit],
    ["the end of the operator's plan mode", 'goes to the host', { policy: { edit: 'allow' } }, 'plan', exit],
    [
      'the end of a plan that a rule asks about',
      'goes to the host',
      {},
      'default',
      { ...exit, decision_reason_type: 'rule' },
    ],
    ['the end of a plan under --ask all', 'goes to the host', { policy: { all: 'ask' } }, 'default', exit],
    ['a skill', 'goes to the host', boxed, 'default', skill('plain')],
    ['a skill with hooks', 'leaves', boxed, 'default', skill('hooked')],
    [
      "a plugin's skill with hooks",
      'leaves',
      boxed,
      'default',
      skill('plain', { decision_reason_type: 'other' }),
    ],
    ['a skill that came during the turn', 'leaves', boxed, 'default', skill('new')],
  ])
    it(`${what} ${expected}`, () => expect(ask(...given)).to.equal(expected));
});
