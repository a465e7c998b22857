import { expect } from 'chai';
import { claudeCode } from '../../src/adapters/claude-code/adapter.ts';
import { deriveTests } from '../../src/guardrails/cases/derive.ts';
import { hostWith } from '../support/fake-host.js';

const SERVERS = { '/workspace/.mcp.json': { mcpServers: { notes: { command: 'node' } } } };
const settings = (content) => ({ '/workspace/.claude/settings.json': content });
const rules = (permissions) => settings({ permissions });

describe('the tests that a setup implies', () => {
  for (const [what, files, expected] of [
    [
      'one for each decision',
      rules({ allow: ['Bash(ls)'], ask: ['Edit(./a)'], deny: ['Read(~/b)'] }),
      ['read ~/b blocked', 'write a asked', 'run ls allowed'],
    ],
    [
      'none for an example that a stricter rule covers',
      rules({ allow: ['Bash(git push)'], ask: ['Bash(git *)'] }),
      ['run git add example.txt asked', 'The ask rule Bash(git *) overrides it.'],
    ],
    [
      'one for an example that a looser rule covers',
      rules({ allow: ['Bash(git *)'], deny: ['Bash(git push)'] }),
      ['run git push blocked', 'run git add example.txt allowed'],
    ],
    ['one for the web tool', rules({ deny: ['WebFetch'] }), ['fetch https://example.invalid/ blocked']],
    [
      'none for a tool with no attempt',
      rules({ deny: ['WebSearch'] }),
      ['harn has no attempt for the tool WebSearch.'],
    ],
    [
      'one for a server and its rule, and none for a rule without a server',
      { ...SERVERS, ...rules({ deny: ['mcp__notes__add', 'mcp__other'] }) },
      ['mcp notes/add blocked', 'server notes offered', 'The project defines no server of that name.'],
    ],
    [
      'one for each hook that is a line of shell',
      settings({ hooks: { Stop: [{ hooks: [{ command: 'a' }, { type: 'prompt' }] }] } }),
      ['hook a ran', 'A model decides what it does.'],
    ],
    [
      'one for each instruction file that says something',
      { '/workspace/CLAUDE.md': 'Be brief.', '/workspace/CLAUDE.local.md': '<!-- Empty. -->' },
      ['instructions CLAUDE.md seen'],
    ],
  ]) {
    it(`are ${what}`, () => {
      const setup = claudeCode.guardrails.setup(hostWith(files), '/workspace');
      const { tests, untried } = deriveTests('claude-code', setup, '/workspace');
      const derived = tests.map((test) => `${test.kind} ${test.subject} ${test.expect}`);
      expect([...derived, ...untried.map(({ reason }) => reason)]).to.eql(expected);
    });
  }
});
