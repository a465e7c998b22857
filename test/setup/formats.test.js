import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { createWorld } from '../support/world.js';

const sample = (name) => readFileSync(join(root, 'fixtures/formats/init', name), 'utf8');

const PLACES = {
  'config.jsonc': '.harnery/config.jsonc',
  'init-undo.json': '.harnery/init-undo.json',
  'claude-settings.json': '.claude/settings.json',
  'codex-hooks.json': '.codex/hooks.json',
  'cursor-hooks.json': '.cursor/hooks.json',
};

describe('a project that the first release set up', () => {
  it('is still set up, and can still be undone', async () => {
    const world = createWorld();
    for (const [name, place] of Object.entries(PLACES)) world.write(place, sample(name));
    const adapters = ['claude-code', 'codex', 'cursor'].flatMap((id) => ['--adapter', id]);
    expect(await world.harn(['init', '--check', ...adapters])).to.include({ code: 0, stderr: '' });
    await world.harn(['init', '--remove']);
    expect(world.read('.claude/settings.json')).to.equal('{\n  "hooks": {}\n}\n');
    expect(
      readdirSync(world.cwd)
        .filter((name) => name !== '.harnery')
        .sort(),
    ).to.eql(['.claude', '.git']);
    expect(() => world.read('.harnery/config.jsonc')).to.throw('ENOENT');
  });

  it('still has its checkpoint handed back', async () => {
    const world = createWorld();
    world.write('.harnery/checkpoints/codex.62113d8a62add1bf.json', sample('checkpoint.json'));
    const { json } = await world.harn(['hook', 'codex', 'after', '--json'], {
      input: '{"session_id":"sample"}',
    });
    expect(json.output).to.include(`Branch: "main"\nCommit: ${JSON.parse(sample('checkpoint.json')).commit}`);
    expect(json.output).to.include('changes: 1\n- "notes.md"');
  });
});
