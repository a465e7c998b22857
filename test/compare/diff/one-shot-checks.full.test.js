import { join } from 'node:path';
import { expect } from 'chai';
import { usesOf } from '../../../src/compare/diff/one-shot/common-uses.ts';
import { runUse } from '../../../src/compare/diff/one-shot/run-use.ts';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { labFor } from '../../support/lab.js';
import { needsSandbox, needsVendors } from '../../support/needs.js';
import { createWorld } from '../../support/world.js';

/** What is known not to hold on the pinned releases, by the name of its use. */
const GONE = {
  'claude-code': {
    "with a trusted project's instructions, hook and MCP server": ['the MCP tool call fails'],
    'with a prompt and a slow command piped in': ['the piped text does not reach the model'],
    'with --continue': ['a new --append-system-prompt is ignored'],
    "with allow rules and a default mode in the project's settings": [
      'a command that settings.json allows is refused',
    ],
    'with a slow MCP server and an HTTP one in --mcp-config': [
      "the first request lacks the slow server's tools",
    ],
    'with a slow MCP server and an HTTP one in .mcp.json': [
      "the first request lacks the slow server's tools",
    ],
    'with a subagent that the model starts with no options': [
      'the call no longer waits for the subagent, so a result may come before its answer',
    ],
    'with the variables for a gateway': ['a message has the role "system", which many gateways reject'],
  },
  codex: {
    'in a project whose setup folders are symbolic links': ['commands fail'],
    'with --ephemeral between two stored turns': ['the ephemeral turn is stored'],
    "with hooks in the user's hooks.json": [
      'the guard hook is skipped, so the command that it blocked runs',
      ...['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'Stop'].map(
        (event) => `the ${event} hook does not run`,
      ),
    ],
    'with an HTTP MCP server, whose tool is not marked as read-only': [
      'the MCP tool call is refused or fails',
    ],
  },
};

// A diff requires only what the old build did, so a check that is written wrongly would never fail one.
describe('the checks of the one-shot uses', () => {
  for (const { profile, oneShot: mode, redirect } of [claudeCode, codex]) {
    it(`hold on the pinned ${profile.id}, with the known exceptions`, async () => {
      needsSandbox();
      const lab = await labFor(createWorld({ vendors: true }));
      const binary = join(needsVendors(), profile.binary);
      const target = { binary, mode, redirect, lab, timeoutMs: 60_000 };
      const failed = {};
      // Some checks of a sandbox come in opposite pairs.
      for (const use of usesOf(mode, redirect).filter(
        ({ name }) => profile.id !== 'codex' || !/sandbox/.test(name),
      )) {
        const { checks, request } = await runUse(target, use, 6000);
        const names = Object.keys(checks).filter((name) => checks[name] === false);
        if (request && names.length > 0) failed[use.name] = names;
      }
      expect(failed).to.eql(GONE[profile.id]);
    });
  }
});
