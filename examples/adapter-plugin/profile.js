/**
 * Claim only what you have seen: a dimension left out is `unknown`, and `partial` needs a note. Once a rehearsal of
 * the real CLI agrees, add `verified: { date: 'YYYY-MM-DD', version: '1.2.3' }`.
 * @type {import('harn/sdk').Profile}
 */
export const profile = {
  id: 'example-agent',
  displayName: 'example-agent',
  binary: 'example-agent',
  installHint: 'See the README of harn-adapter-example-agent.',
  loginHint: 'Set AGENT_API_KEY.',
  effortValues: [],
  // Variables that move billing off a stored login. harn hides their values in output.
  billingVariables: ['AGENT_API_KEY'],
  capabilities: {
    invocation: { support: 'supported' },
    modelSelection: { support: 'supported' },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: { support: 'partial', note: 'Tokens but no money.' },
    toolEvidence: { support: 'supported' },
    errorClassification: { support: 'supported' },
  },
};
