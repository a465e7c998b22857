import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { setup } from '../../src/sdk/kit/index.ts';
import { realHost } from '../../src/turn/host.ts';

describe('a settings file on the real machine', () => {
  let folder;
  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'marks-'));
  });
  after(() => rmSync(folder, { recursive: true }));

  for (const [saved, bytes, mark] of [
    ['plain UTF-8', Buffer.from('{}')],
    ['UTF-8 with a mark', Buffer.from('\ufeff{}'), 'utf-8'],
    ['UTF-16', Buffer.from('\ufeff{}', 'utf16le'), 'utf-16'],
    ['big-endian UTF-16', Buffer.from('\ufeff{}', 'utf16le').swap16(), 'utf-16'],
  ])
    it(`reads the same as ${saved}, and an adapter can tell how it was saved`, () => {
      writeFileSync(join(folder, 'a.json'), bytes);
      const host = realHost(folder, {});
      const found = [...setup.find(host, [folder], ['a.json']), ...setup.under(host, folder, /json/, 1)];
      const read = found.map(setup.open).map((each) => [each.text, each.mark]);
      expect(read).to.eql(Array(2).fill(['{}', mark]));
    });
});
