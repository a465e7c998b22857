import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { commandsPage } from '../scripts/lib/commands-page.js';
import { contract, fieldsOf, SNAPSHOT, surface } from '../scripts/lib/contract.js';
import { jsonSchemas } from '../scripts/lib/json-schemas.js';
import { root } from '../scripts/lib/project.js';
import { needsDeclarations } from './support/needs.js';
import { createWorld } from './support/world.js';

needsDeclarations();

const readJson = (...parts) => JSON.parse(readFileSync(join(...parts), 'utf8'));
const commands = Object.values(readJson(root, 'oclif.manifest.json').commands);

describe('the public contract', () => {
  it('has lost no command, flag, export or JSON field', async () => {
    const now = new Set(await surface());
    expect(readJson(SNAPSHOT).filter((line) => !now.has(line))).to.eql([]);
  });

  it('is all in the snapshot (npm run schemas)', async () => {
    const kept = new Set(readJson(SNAPSHOT));
    expect((await contract()).filter((line) => !kept.has(line))).to.eql([]);
  });

  it('holds the fields behind a reference, also one that holds itself', () => {
    const step = { $ref: '#/$defs/step' };
    const schema = { items: step, $defs: { step: { properties: { say: { type: 'string' }, next: step } } } };
    expect(fieldsOf(schema, 'steps')).to.eql(['steps[].say: string']);
  });

  it('has a current reference of commands and flags (npm run schemas)', () => {
    const { path, text } = commandsPage();
    expect(readFileSync(path, 'utf8')).to.equal(text);
  });

  it('has the schemas that the source generates (npm run schemas)', async () => {
    const files = readdirSync(join(root, 'schemas'), { recursive: true }).filter((file) =>
      file.endsWith('.json'),
    );
    expect(Object.fromEntries(files.map((file) => [file, readJson(root, 'schemas', file)]))).to.eql(
      await jsonSchemas(),
    );
  });

  for (const { id } of commands) {
    const words = id.split(':');
    it(`gives "harn ${words.join(' ')}" examples in its help, and one JSON object for a wrong flag`, async () => {
      const world = createWorld({ git: false });
      expect((await world.harn([...words, '--help'])).stdout).to.match(
        /EXAMPLES\n.*\$ harn|EXAMPLES\n.*\| harn/s,
      );
      const { json } = await world.harn([...words, '--no-such-flag', '--json']);
      // A hook never fails the vendor's session.
      expect(json.kind).to.equal(id === 'hook' ? 'hook' : 'error');
    });
  }
});
