import { mkdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../../../src/base/store/digest.ts';
import { ensureKey } from '../../../src/base/store/key.ts';
import { seal } from '../../../src/base/store/seal.ts';
import { linkPlugin, recordFile } from '../../support/attest.js';

export const SUPPORTED = { observed: 'supported' };

export const keyFile = (world) => join(world.home, '.local/share/harn/signing-key.pem');

export const bodyOf = ({ recordDigest: _, signature: __, ...body }) => body;

const edit = (change) => (world) => world.write(recordFile(), JSON.stringify(change(world.record())));

const forged = (record) => ({
  ...bodyOf(record),
  observations: { invocation: SUPPORTED, steering: SUPPORTED },
});

/** Each: what happens, the reason, and the basis that is left. `adapter` means that the rehearsal is lost too. */
export const CASES = [
  ['an upgrade', 'version_changed', 'adapter', (world) => world.vendor(undefined, { version: '1.2.4' })],
  [
    'a binary that no longer gives a version',
    'version_changed',
    'adapter',
    (world) => world.program('fake', 'process.exit(1)'),
  ],
  [
    'a rebuild with the same version',
    'binary_changed',
    'adapter',
    (world) => utimesSync(join(world.bin, 'fake'), 1, 1),
  ],
  ['an uninstall', 'binary_missing', 'adapter', (world) => rmSync(join(world.bin, 'fake'))],
  [
    'a new claim',
    'profile_changed',
    'adapter',
    (world) => linkPlugin(world, [{ claims: { images: { support: 'unsupported' } } }]),
  ],
  ['a new release of the plugin', 'adapter_changed', 'adapter', (world) => linkPlugin(world, [{}], '1.0.1')],
  [
    'an edit to the planner',
    'adapter_changed',
    'adapter',
    (world) => linkPlugin(world, [{ args: ['--new'] }]),
  ],
  [
    'a change of billing mode',
    'billing_mode',
    'rehearsed',
    (world) => world.write('.harnery/config.jsonc', '{"workflow":{"subscriptionOnly":true}}'),
  ],
  ['an edit', 'tampered', 'rehearsed', edit((record) => ({ ...record, ...forged(record) }))],
  [
    'an edit with a recomputed digest',
    'tampered',
    'rehearsed',
    edit((record) => ({ ...record, ...forged(record), recordDigest: digestOf(forged(record)) })),
  ],
  ['a removed signature', 'tampered', 'rehearsed', edit((record) => ({ ...record, signature: undefined }))],
  [
    'a rehearsal passed off as an attestation',
    'tampered',
    'rehearsed',
    (world) => world.write(recordFile(), world.read(recordFile('fake', 'rehearsal'))),
  ],
  [
    'a seal by another host',
    'foreign_key',
    'rehearsed',
    async (world) => {
      const key = await ensureKey({ HOME: join(world.folder, 'other') });
      edit((record) => seal('attestation', 'recordDigest', bodyOf(record), key))(world);
    },
  ],
  ['the loss of the key', 'foreign_key', 'adapter', (world) => rmSync(keyFile(world))],
  ['damage to the key', 'key_unreadable', 'adapter', (world) => world.write(keyFile(world), 'no key')],
  [
    'a folder in its place',
    'inaccessible',
    'rehearsed',
    (world) => {
      rmSync(world.path(recordFile()));
      mkdirSync(world.path(recordFile()));
    },
  ],
  [
    'a cut-off file',
    'unreadable',
    'rehearsed',
    (world) => world.write(recordFile(), world.read(recordFile()).slice(0, 200)),
  ],
  ['a later schema version', 'unreadable', 'rehearsed', edit((record) => ({ ...record, schemaVersion: 2 }))],
  [
    'a file past the size limit',
    'too_large',
    'rehearsed',
    (world) => world.write(recordFile(), world.read(recordFile()).padEnd(5 << 20)),
  ],
];
