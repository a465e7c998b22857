/**
 * A whole adapter, for a CLI that reads a prompt on stdin, prints its answer as plain text and exits.
 * @type {import('harn/sdk').Adapter}
 */
export const plainAgent = {
  profile: {
    id: 'plain-agent',
    displayName: 'Plain agent',
    binary: 'plain-agent',
    installHint: 'It is only an example.',
    loginHint: 'It needs no login.',
    effortValues: [],
    capabilities: {
      invocation: { support: 'supported' },
      modelSelection: { support: 'supported' },
      finalResult: { support: 'supported' },
      sessionId: { support: 'unsupported' },
    },
  },
  features: ['model'],
  plan: ({ prompt, model }) => ({ args: model ? ['--model', model] : [], input: prompt }),
  normalize() {
    /** @type {string[]} */
    const lines = [];
    return {
      line: (text) => void lines.push(text),
      // With no outcome the turn fails, and harn reports the exit code and stderr.
      finish: ({ exitCode }) => (exitCode === 0 && lines.length > 0 ? { text: lines.join('\n') } : undefined),
    };
  },
  fixture: {
    source: 'documentation',
    request: { prompt: 'Answer in two lines.' },
    output: ['One.', 'Two.'],
    expected: { text: 'One.\nTwo.' },
  },
};
