import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { CLIS, projectWith } from '../../support/guardrails.js';
import { mock } from '../../support/mock.js';
import { serveOddServers } from '../../support/odd-servers.js';
import { writeSkill } from '../../support/tool-setups.js';
import { defer } from '../../support/world.js';

const COMMANDS = {
  'claude-code': ['claude', '-p', 'Work.', '--allowedTools', 'Edit,Skill,mcp__my_notes'],
  codex: ['codex', 'exec', '--sandbox', 'workspace-write', 'Work.'],
};

describe('the steps of a mock script', () => {
  for (const id of CLIS) {
    it(`load a skill, edit part of a line and call a tool whose name is mapped on ${id}`, async () => {
      const { origin, calls, close } = await serveOddServers();
      defer(close);
      const [name, more] =
        id === 'codex'
          ? ['my-notes', { default_tools_approval_mode: 'approve', required: true }]
          : ['my.notes', { alwaysLoad: true }];
      const world = projectWith(id, {
        servers: { [name]: { type: 'http', url: `${origin}/dotted`, ...more } },
      });
      writeSkill(world, id, 'review');
      world.write('a.txt', 'one\ntwo and three\nfour\n');
      const steps = [
        { skill: 'review' },
        { edit: { path: 'a.txt', old: 'and', new: 'or\nelse' } },
        { mcp: { tool: `${name}/notes.add`, input: { id: 1 } } },
        { say: 'Over.' },
      ];
      const { json } = await mock(world, [{ when: 'Work.', steps }], COMMANDS[id], {
        flags: ['--json', '--trust'],
      });
      expect({ ok: json.ok, calls }, JSON.stringify(json.toolCalls)).to.eql({
        ok: true,
        calls: ['notes.add'],
      });
      expect(json.toolCalls.map(({ step }) => step)).to.eql(['skill', 'edit', 'mcp']);
      expect(json.toolCalls[0].result).to.include('The steps of review.');
      expect(readFileSync(join(world.cwd, 'a.txt'), 'utf8')).to.equal('one\ntwo or\nelse three\nfour\n');
    });
  }
});
