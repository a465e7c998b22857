import { dirname } from 'node:path';
import { expect } from 'chai';
import { trustOf } from '../../../src/lab/mock/trust.ts';
import { builtInAdapters } from '../../../src/public/adapters.ts';
import { STANDARD_HOST } from '../../../src/turn/host.ts';

function trustWith(id, files, forced) {
  const texts = Object.entries(files).map(([path, text]) => [path.replace('~', STANDARD_HOST.home), text]);
  const host = {
    ...STANDARD_HOST,
    cwd: '/harn-none/app',
    readFile: (path) => texts.find(([own]) => own === path)?.[1],
    listFolder: (folder) =>
      texts.flatMap(([path]) => (dirname(path) === folder ? path.slice(folder.length + 1) : [])),
  };
  const adapter = builtInAdapters.find(({ profile }) => profile.id === id);
  return trustOf(adapter, host, forced, (text) => text.replace('/harn-none', '/copy'));
}

const codexTrusts = (folder) => `[projects."${folder}"]\ntrust_level = "trusted"\n`;

describe('trust under a mock', () => {
  for (const [id, setup, own] of [
    [
      'claude-code',
      { '.claude/settings.json': '{"permissions":{"allow":["Bash"]}}' },
      { '~/.claude.json': '{"projects":{"/harn-none/app":{"hasTrustDialogAccepted":true},"/other":{}}}' },
    ],
    [
      'codex',
      { '.codex/config.toml': '' },
      {
        '~/.codex/config.toml': `${codexTrusts('/harn-none/app')}[projects."/other"]\ntrust_level = "untrusted"`,
      },
    ],
    [
      'gemini',
      { 'GEMINI.md': '' },
      { '~/.gemini/trustedFolders.json': '{"/harn-none/app":"TRUST_FOLDER","/other":"DO_NOT_TRUST"}' },
    ],
    [
      'copilot',
      { '.github/hooks/a.json': '' },
      { '~/.copilot/config.json': '// Managed.\n{"trustedFolders":["/harn-none/app"]}' },
    ],
    [
      'pi',
      { '.pi/settings.json': '' },
      { '~/.pi/agent/trust.json': '{"/harn-none/app":true,"/other":false}' },
    ],
    [
      'kimi',
      { '.kimi-code/mcp.json': '' },
      { '~/.kimi-code/workspace-trust/wd_app_1': '{"root":"/harn-none/app"}' },
    ],
  ]) {
    it(`is the operator's own for ${id}, and what its lack leaves off is named`, () => {
      const [[name, text]] = Object.entries(setup);
      const project = { [`/harn-none/app/${name}`]: text };
      const fresh = trustWith(id, project);
      expect(fresh.trusted).to.eql([]);
      expect(fresh.warning([])).to.include(name.split('/')[0]).and.include('--trust');
      expect(trustWith(id, {}).warning([])).to.equal(undefined);
      for (const { trusted, warning } of [
        trustWith(id, { ...project, ...own }),
        trustWith(id, project, true),
      ])
        expect({ trusted, warning: warning([]) }).to.eql({ trusted: ['/copy/app'], warning: undefined });
    });
  }

  it('does not reach down where the CLI says so, or where the operator has withdrawn it', () => {
    const codex = trustWith('codex', { '~/.codex/config.toml': codexTrusts('/harn-none') });
    expect(codex.warning([{ adapter: 'codex', fault: 'Denied.' }])).to.include('is read-only');
    const entries = '{"/harn-none":"TRUST_FOLDER","/harn-none/app":"DO_NOT_TRUST"}';
    expect(trustWith('gemini', { '~/.gemini/trustedFolders.json': entries }).trusted).to.eql([]);
  });

  it("in a hook is the operator's too, and cannot be forced", () => {
    const hooks = { '/harn-none/app/.codex/hooks.json': '{"hooks":{}}' };
    expect(trustWith('codex', hooks, true).warning([])).to.include(
      'does not trust the hooks in .codex/hooks.json',
    );
    const state = '[hooks.state."/harn-none/app/.codex/hooks.json:stop:0:0"]\ntrusted_hash = "h"';
    const { trustedHooks, warning } = trustWith('codex', { ...hooks, '~/.codex/config.toml': state }, true);
    expect([trustedHooks, warning([])]).to.eql([{ '/copy/app/.codex/hooks.json:stop:0:0': 'h' }, undefined]);
  });
});
