// Needs nothing but Node. `harn adapter bench example-agent` checks the claims too.
// With harn as a development dependency, `hookArgument` from 'harn/testing' has the real helpers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import hook from './index.js';

const helpers = { classify: (_message, status) => (status === 401 ? 'auth' : 'vendor') };
const [{ plan, normalize, fixture }] = hook({ sdkVersion: '1.2.0', helpers }).adapters;

test('the prompt goes to stdin, and the model into the arguments', () => {
  const { args, input } = plan({ prompt: '--looks-like-a-flag', cwd: '/workspace', model: 'large' });
  assert.equal(input, '--looks-like-a-flag');
  assert.deepEqual(args, ['--json', '--model', 'large']);
});

test('the fixture gives its answer and its session id', () => {
  const normalizer = normalize(fixture.request);
  const steps = fixture.output.map((message) => normalizer.receive(message) ?? {});
  const session = steps.flatMap(({ events = [] }) => events).find(({ type }) => type === 'session');
  assert.equal(session.sessionId, fixture.expected.sessionId);
  assert.deepEqual(steps.at(-1).outcome, { text: fixture.expected.text });
});

test('a rejected key is an auth failure', () => {
  const { outcome } = normalize(fixture.request).receive({ type: 'error', status: 401, text: 'Bad key.' });
  assert.deepEqual(outcome.error, { code: 'auth', message: 'Bad key.' });
});
