// Several vendors review a diff at once, and one of them merges the reviews into a single verdict.
//
//   harn workflow run review.mjs --arg base=main --arg reviewers=claude-code,codex
//
// Exits 0 only when every reviewer has answered and the verdict is to approve.
import { execFileSync } from 'node:child_process';

export const meta = {
  name: 'review',
  objective: 'Review the changes since a base.',
  acceptance: [
    { id: 'reviewed', statement: 'Every reviewer gave a review.' },
    { id: 'approved', statement: 'The verdict is to approve.' },
  ],
};

const object = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

const schema = object({
  verdict: { type: 'string', enum: ['approve', 'request_changes'] },
  findings: {
    type: 'array',
    items: object({
      file: { type: 'string' },
      severity: { type: 'string', enum: ['blocker', 'minor'] },
      problem: { type: 'string' },
    }),
  },
});

/** @param {import('harn').WorkflowContext} context */
export default async function review({ agent, parallel, evidence, stage, args }) {
  const { base = 'main', reviewers = 'claude-code,codex' } = args;
  const diff = execFileSync('git', ['diff', '--no-color', '--no-ext-diff', '--merge-base', base, '--'], {
    encoding: 'utf8',
    maxBuffer: 4 * 1024 * 1024,
    stdio: 'pipe',
  });
  if (!diff) throw new Error(`No tracked file has changed since ${base}.`);
  const adapters = reviewers.split(',');
  const options = { schema, sandbox: 'read-only' };

  stage('Review');
  const request = `Review this diff for bugs. Report only what you are sure of.\n\n${diff}`;
  const answers = await parallel(
    adapters.map((adapter) => async () => ({
      reviewer: adapter,
      ...(await agent(request, { ...options, adapter, label: 'review' })),
    })),
  );
  const reviews = answers.filter(Boolean);
  const judge = (id, label, ok) => evidence({ label, status: ok ? 'passed' : 'failed', acceptanceIds: [id] });
  judge(
    'reviewed',
    `${reviews.length} of ${adapters.length} reviews came back`,
    reviews.length === adapters.length,
  );
  if (reviews.length === 0) return undefined;

  stage('Merge');
  const merged = await agent(
    `Merge these reviews into one verdict. Drop duplicates, and findings that the diff does not bear out.\n\n${JSON.stringify(reviews)}\n\n${diff}`,
    { ...options, adapter: reviews[0].reviewer, label: 'merge' },
  );
  const blocked = merged.findings.some(({ severity }) => severity === 'blocker');
  const verdict = blocked ? 'request_changes' : merged.verdict;
  judge('approved', `The verdict is ${verdict}`, verdict === 'approve');
  return { ...merged, verdict };
}
