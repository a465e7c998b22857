import fixture from './fixture.json' with { type: 'json' };

/** Claim only what a rehearsal has shown. A dimension that you leave out is `unknown`. */
const SUPPORTED = ['invocation', 'finalResult', 'sessionId', 'toolEvidence', 'policyMapping'];

/** @type {import('harn/sdk').AdaptersHook} */
export default ({ helpers }) => ({
  sdkRange: '^1.1.0',
  adapters: [
    {
      profile: {
        id: 'example-agent',
        displayName: 'example-agent',
        binary: 'example-agent',
        installHint: 'See the README of harn-adapter-example-agent.',
        loginHint: 'Set OPENAI_API_KEY.',
        effortValues: [],
        billingVariables: ['OPENAI_API_KEY'],
        capabilities: Object.fromEntries(SUPPORTED.map((name) => [name, { support: 'supported' }])),
      },
      features: ['policy'],
      // The agent must ask before it uses a tool, so that harn can answer by the policy.
      ...helpers.acp({ launch: () => ({ args: ['--acp'] }) }),
      // How to point the CLI at harn's scripted model, and how that model calls the CLI's own tools.
      redirect: {
        protocol: 'openai-chat',
        configure: ({ url, key }) => ({ env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: key } }),
        // `harn mock` keeps the real HOME. Name the variables that move the CLI's settings, login and history.
        homeVariables: (home) => ({ AGENT_HOME: `${home}/.agent` }),
        model: { id: 'large' },
        shell: (command) => ({ name: 'shell', input: { command } }),
        write: (path, content) => ({ name: 'write', input: { path, content } }),
      },
      fixture: /** @type {import('harn/sdk').Fixture} */ (fixture),
    },
  ],
});
