import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveModel } from './model.js';
import { createWorld } from './world.js';

export const WORD = 'periwinkle';
export const STORED = { 'claude-code': 'stored-claude-login', codex: 'stored-codex-login' };

export const recordFile = (id = 'fake', kind = 'attestation') => `.harnery/adapters/${kind}s/${id}.json`;

/** Every file under a folder, by relative path, as Latin-1 text. */
export function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'latin1')]),
  );
}

/** The bench's rows for one adapter, by dimension. */
export const rowsOf = ({ results }, id = 'fake') =>
  Object.fromEntries(results.filter(({ adapter }) => adapter === id).map((row) => [row.dimension, row]));

/** Links a plugin of outside adapters. Each is an `outsideAdapter` description, or the source of one. */
export function linkPlugin(world, adapters, version = '1.0.0') {
  const root = join(world.folder, 'plugin');
  const name = 'attest-test-plugin';
  const oclif = { hooks: { 'harn:adapters': './hook.js' } };
  const sources = adapters.map((adapter) =>
    typeof adapter === 'string' ? adapter : JSON.stringify(adapter),
  );
  world.write(join(root, 'package.json'), JSON.stringify({ name, version, type: 'module', oclif }));
  world.write(
    join(root, 'hook.js'),
    `import { outsideAdapter } from '${new URL('attest-adapter.js', import.meta.url)}';
    export default () => ({ sdkRange: '^1.0.0', adapters: [${sources}].map(outsideAdapter) });`,
  );
  const plugins = [{ name, type: 'link', root }];
  world.write(
    join(world.home, '.local/share/harn/package.json'),
    JSON.stringify({ oclif: { schema: 1, plugins } }),
  );
}

/**
 * A world with the outside adapter `fake`, whose program answers well. `vendor(behave)` replaces the program:
 * `behave` is written out as source, gets `{ prompt, mode, fs }`, and returns what to change in that answer.
 */
export function fakeVendorWorld(adapters = [{}], options = {}) {
  const world = createWorld(options);
  const log = join(world.folder, 'launches');
  const vendor = (behave = () => {}, { id = 'fake', version = '1.2.3' } = {}) =>
    world.program(
      id,
      `const fs = require('node:fs');
      const mode = process.argv[2];
      fs.appendFileSync(${JSON.stringify(log)}, mode + '\\n');
      if (mode === '--version') return console.log('${version}');
      const { text, error, sessionId, credentialSource, ...spend } = {
        text: '${WORD}', sessionId: 'session-1', usage: { inputTokens: 9, outputTokens: 1 }, costUsd: 0.25,
        ...(${behave})({ prompt: fs.readFileSync(0, 'utf8'), mode, fs }),
      };
      const events = [{ type: 'session', sessionId, credentialSource }, { type: 'usage', ...spend }];
      console.log(JSON.stringify({ events, outcome: { text, error } }));`,
    );
  linkPlugin(world, adapters);
  vendor();
  const launches = () => (existsSync(log) ? world.read(log).trim().split('\n') : []);
  return {
    ...withCommands(world),
    vendor,
    launches,
    turns: () => launches().filter((mode) => mode !== '--version'),
  };
}

/**
 * A world with both real CLIs, each with a made-up stored login and its own built-in provider, which the operator's
 * environment and config point at a scripted model.
 */
export async function loggedInWorld(script = () => ({ text: WORD }), options = {}) {
  const world = createWorld({ vendors: true, ...options });
  const server = await serveModel(script);
  const { url } = server;
  Object.assign(world.env, {
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    CLAUDE_CONFIG_DIR: join(world.home, '.claude'),
    // The server forwards nothing, so no other host can be reached.
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
  });
  const expiry = Date.UTC(2100, 0);
  const claudeAiOauth = {
    accessToken: STORED['claude-code'],
    refreshToken: 'made-up',
    expiresAt: expiry,
    scopes: ['user:inference', 'user:profile'],
    subscriptionType: 'max',
  };
  world.write(join(world.home, '.claude/.credentials.json'), JSON.stringify({ claudeAiOauth }), 0o600);

  const account = { chatgpt_plan_type: 'plus', chatgpt_account_id: 'made-up' };
  const idToken = [
    { alg: 'none' },
    { exp: expiry / 1000, 'https://api.openai.com/auth': account },
    'unsigned',
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const tokens = {
    id_token: idToken,
    access_token: STORED.codex,
    refresh_token: 'made-up',
    account_id: 'made-up',
  };
  world.write(
    join(world.home, '.codex/auth.json'),
    JSON.stringify({ auth_mode: 'chatgpt', tokens, last_refresh: new Date().toISOString() }),
  );
  const codexConfig = world.write(
    join(world.home, '.codex/config.toml'),
    `openai_base_url = "${url}/v1"
chatgpt_base_url = "${url}/backend-api/"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
features.apps = false
features.enable_request_compression = false
`,
  );
  return { ...withCommands(world), server, codexConfig };
}

function withCommands(world) {
  const command =
    (...words) =>
    (args = [], options = {}) =>
      world.harn([...words, ...args, '--json'], options);
  return {
    ...world,
    attest: command('adapter', 'attest', '--yes'),
    bench: command('adapter', 'bench'),
    attestations: command('adapter', 'attestations'),
    doctor: command('doctor'),
    record: (...which) => JSON.parse(world.read(recordFile(...which))),
    has: (path) => existsSync(world.path(path)),
  };
}
