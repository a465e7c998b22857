/** A print-and-exit adapter for the program `fake-vendor`, each line of whose output is a normalizer's step. */
function fake(id, cost, features) {
  return {
    profile: {
      id,
      displayName: id,
      binary: 'fake-vendor',
      installHint: 'A test installs it.',
      loginHint: 'It has no login.',
      effortValues: features.includes('effort') ? ['low', 'high'] : [],
      capabilities: { sessionId: { support: 'supported' }, cost },
      billingVariables: ['FAKE_API_KEY'],
    },
    features,
    plan: ({ prompt, model, effort }) => ({ args: [JSON.stringify({ id, model, effort })], input: prompt }),
    normalize: () => ({ receive: (step) => step }),
    fixture: {
      source: 'documentation',
      request: { prompt: 'Hello' },
      output: [{ outcome: { text: 'Hi' } }],
      expected: { text: 'Hi' },
    },
  };
}

export const adapters = [
  fake('fake', { support: 'supported' }, ['model', 'effort', 'schema', 'images']),
  fake('fake-tokens', { support: 'partial', note: 'Tokens without money.' }, ['model']),
];

export default () => ({ sdkRange: '^1.0.0', adapters });
