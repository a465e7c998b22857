import type { Adapter, Fixture } from '../../sdk/index.js';
import { likeOpenCode } from '../opencode/family.js';
import fixture from './fixture.json' with { type: 'json' };
import { profile } from './profile.js';

/** Kilo, a fork of OpenCode, through `kilo acp`. */
export const kilo: Adapter = {
  profile,
  ...likeOpenCode({
    name: 'kilo',
    npmPackage: '@kilocode/cli',
    pluginLibrary: '@kilocode/plugin',
    configSchema: 'https://app.kilo.ai/config.json',
    files: ['kilo.json', 'kilo.jsonc', 'opencode.json', 'opencode.jsonc'],
    folders: ['.kilo', '.kilocode'],
    agents: ['code', 'plan', 'ask', 'debug', 'orchestrator'],
    permissions: { shell: ['bash'], edit: ['edit'], web: ['webfetch', 'websearch'] },
    hasSandbox: true,
    skipsInvalid: true,
    olderFiles: {
      servers: ['.kilocode/mcp.json', '.kilo/mcp.json'],
      instructions: ['.kilo/rules{,-*}/*.md', '.kilocode/rules{,-*}/*.md', '.kilocoderules'],
      ignore: ['.kilocodeignore'],
      unread: ['.kilocodemodes'],
    },
    // 7.7.7 sets this too late itself, and so offers the model tools that wait for a person in its terminal.
    env: { KILO_CLIENT: 'acp' },
    offline: {
      KILO_TELEMETRY_LEVEL: 'off',
      KILO_DISABLE_SESSION_INGEST: '1',
      KILO_DISABLE_PRESENCE: '1',
      // One of them looks for a model server on this machine.
      KILO_DISABLE_DEFAULT_PLUGINS: '1',
      KILO_NO_DAEMON: '1',
    },
  }),
  fixture: fixture as Fixture,
};
