/**
 * Points the CLI at harn's scripted model, for `harn adapter rehearse`, `record` and `diff`.
 * If the CLI cannot be pointed at another endpoint, leave `redirect` out of the adapter.
 * @type {import('harn/sdk').Redirect}
 */
export const redirect = {
  protocol: 'anthropic-messages',
  configure: ({ url, key }) => ({ env: { AGENT_BASE_URL: url, AGENT_API_KEY: key } }),
  // `harn mock` keeps the real HOME. Name the variables that move the CLI's settings, login and history.
  homeVariables: (home) => ({ AGENT_HOME: `${home}/.agent` }),
  // Any model but the default one.
  model: { id: 'large' },
  // The CLI's own tools, as its model would call them.
  shell: (command) => ({ name: 'shell', input: { command } }),
  write: (path, content) => ({ name: 'write', input: { path, content } }),
};
