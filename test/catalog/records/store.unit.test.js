import { expect } from 'chai';
import { storableNote } from '../../../src/catalog/records/observation.ts';

describe('a storable note', () => {
  it('drops host paths and keeps web addresses', () => {
    expect(
      storableNote('in /a/b, cwd:/a/b (file:///a/b) ~/c/d and/or https://me:pw@example.com/v1/x'),
    ).to.equal('in <path>, cwd:<path> (<path>) <path> and/or https://…@example.com/v1/x');
  });

  it('drops a path whose start was cut off', () => {
    expect(storableNote('me/alice/x.js failed, --in=/a/b [/a/b')).to.equal(
      '<path> failed, --in=<path> <path>',
    );
  });

  it('keeps both ends of a long text', () => {
    const note = storableNote(`It failed: ${'🙂\n'.repeat(1e6)} for this reason.`);
    expect(note).to.match(/^It failed: .* for this reason\.$/);
    expect({ note: note.length, wellFormed: note.isWellFormed() }).to.eql({ note: 240, wellFormed: true });
  });
});
