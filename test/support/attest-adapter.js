const supported = { support: 'supported' };
const spend = { usage: { inputTokens: 9, outputTokens: 1 }, costUsd: 0.25 };

/**
 * An outside adapter with no optional field, for a program of the same name whose every line is a normalizer's step.
 * `profile`, `claims` and `args` change its profile and its plan; `extra` is merged into it.
 */
export function outsideAdapter({ id = 'fake', profile, claims, args = [], sandbox = true, throws, extra }) {
  return {
    profile: {
      id,
      displayName: id,
      binary: id,
      installHint: 'A test installs it.',
      loginHint: 'Log in with: fake login',
      effortValues: [],
      billingVariables: ['FAKE_API_KEY'],
      ...profile,
      capabilities: {
        invocation: supported,
        finalResult: supported,
        sessionId: supported,
        cost: supported,
        ...(sandbox && { filesystemPolicyProjection: supported }),
        ...claims,
      },
    },
    features: sandbox ? ['sandbox'] : [],
    plan(request) {
      if (throws === true || (throws && throws === request.sandbox))
        throw new Error('The planner is broken.');
      return { args: [request.sandbox ?? 'turn', ...args], input: request.prompt };
    },
    normalize: () => ({ receive: (step) => step }),
    fixture: {
      source: 'documentation',
      request: { prompt: 'Hello' },
      output: [
        {
          events: [
            { type: 'session', sessionId: 's' },
            { type: 'usage', ...spend },
          ],
          outcome: { text: 'Hi' },
        },
      ],
      expected: { text: 'Hi', sessionId: 's', ...spend },
    },
    ...extra,
  };
}
