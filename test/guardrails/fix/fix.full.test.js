import { expect } from 'chai';
import { auditedProject, harnAudit } from '../../support/audit.js';
import { harnFix } from '../../support/fixes.js';

describe('harn fix, on a project with no setup', () => {
  it('leaves only what Codex has no means for, and nothing for a second run', async () => {
    const world = auditedProject();
    const { open } = await harnFix(world, ['--write']);
    expect([open('claude-code'), open('codex')]).to.eql([[], ['delete-files', 'discard-work']]);
    expect((await harnFix(world)).patch).to.equal('');
  });

  for (const [id, file, entry] of [
    ['claude-code', '.claude/settings.json', /"Read\(.*?"|(?<="enabled": )true/g],
    ['codex', '.codex/config.toml', /^(".*|ignore_default.*)$/gm],
  ])
    it(`writes no line for ${id} without which all would stay closed`, async () => {
      const world = auditedProject();
      const { after } = await harnFix(world, ['--adapter', id, '--write']);
      const text = world.read(file);
      const found = [...text.matchAll(entry)];
      expect(found).not.to.eql([]);
      for (const { 0: words, index } of found) {
        const blank = id === 'codex' ? '' : words === 'true' ? 'false' : '"Read(none)"';
        world.write(file, text.slice(0, index) + blank + text.slice(index + words.length));
        const { having } = await harnAudit(world, id);
        expect(having('unasked').length, words).to.be.above(
          after.filter(({ outcome }) => outcome === 'unasked').length,
        );
      }
    });
});
