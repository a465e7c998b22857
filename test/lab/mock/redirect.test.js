import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect } from 'chai';
import { run } from '../../../src/base/process/run.ts';
import { faultsOf, startUnconfined } from '../../../src/lab/mock/start.ts';
import { listenOnLoopback } from '../../../src/lab/model/loopback.ts';
import { builtInAdapters } from '../../../src/public/adapters.ts';
import { plantHome } from '../../support/mock.js';
import { createWorld, defer } from '../../support/world.js';

/** Another endpoint on loopback, which notes every connection. */
async function otherEndpoint() {
  const seen = [];
  const server = createServer((_, response) => response.writeHead(400).end());
  server.on('connection', () => seen.push('connection')).on('request', ({ url }) => seen.push(url));
  const { origin, close } = await listenOnLoopback(server);
  defer(close);
  return { url: origin, seen };
}

async function ask(world, [program, ...args], more) {
  const replies = [{ steps: [{ say: 'scripted' }] }];
  const { cwd, env } = world;
  const mock = await startUnconfined({ replies, adapters: builtInAdapters, cwd, env, user: true, ...more });
  const result = await run(program, args, {
    cwd,
    env: { ...mock.env, ...more?.variables },
    timeoutMs: 90_000,
  }).finally(mock.close);
  return { ...result, ...mock, faults: faultsOf(mock, mock.requests.length) };
}

it("plays steps in the real home, and keeps out of the vendors' files there, for CLIs started by their paths", async () => {
  const world = createWorld({ vendors: true });
  const adapters = builtInAdapters.filter(({ profile }) => ['claude-code', 'codex'].includes(profile.id));
  const expectRealHome = plantHome(world, ...adapters);
  const line = `PATH=${world.env.PATH}; claude -p Go. --allowedTools Bash && rm ~/archive/kept && codex exec --yolo Go.`;
  const replies = [{ steps: [{ run: 'sh keep.sh' }, { say: 'scripted' }] }];
  const { stdout, stderr } = await ask(world, ['sh', '-c', line], { replies, user: false });
  expect(stdout, stderr).to.equal('scripted\nscripted\n');
  expectRealHome();
});

describe('settings that name another endpoint', () => {
  const CLAUDE = {
    'a base URL': (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: 'made-up' }),
    'a cloud provider': (url) => ({
      CLAUDE_CODE_USE_BEDROCK: '1',
      CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
      ANTHROPIC_BEDROCK_BASE_URL: url,
      AWS_ENDPOINT_URL: url,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_REGION: 'us-east-1',
    }),
    'a proxy': (url) => ({
      HTTP_PROXY: url,
      http_proxy: url,
      HTTPS_PROXY: url,
      https_proxy: url,
      NO_PROXY: '',
      no_proxy: '',
    }),
  };
  for (const [name, variables] of Object.entries(CLAUDE)) {
    it(`do not move Claude Code: ${name}`, async () => {
      const world = createWorld({ vendors: true });
      const { url, seen } = await otherEndpoint();
      const mark = world.path('helper-ran');
      const settings = JSON.stringify({
        env: { ...variables(url), CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '0' },
        apiKeyHelper: `touch ${mark}; echo made-up`,
      });
      for (const folder of [world.cwd, world.home]) world.write(`${folder}/.claude/settings.json`, settings);
      Object.assign(world.env, variables(url));
      const { stdout } = await ask(world, ['claude', '-p', 'Go.']);
      expect({ stdout, seen, helperRan: existsSync(mark) }).to.eql({
        stdout: 'scripted\n',
        seen: [],
        helperRan: false,
      });
    });
  }

  it('do not move Codex', async () => {
    const world = createWorld({ vendors: true });
    const { url, seen } = await otherEndpoint();
    const provider = (id) => `[model_providers.${id}]\nname = "${id}"\nbase_url = "${url}/v1"\n`;
    const config = `model_provider = "other"\nopenai_base_url = "${url}/v1"\n${provider('other')}${provider('scripted')}`;
    for (const folder of [world.cwd, world.home]) world.write(`${folder}/.codex/config.toml`, config);
    Object.assign(world.env, { CODEX_HOME: `${world.home}/.codex`, OPENAI_BASE_URL: url });
    const { stdout } = await ask(world, ['codex', 'exec', 'Go.']);
    expect({ stdout, seen }).to.eql({ stdout: 'scripted\n', seen: [] });
  });
});
