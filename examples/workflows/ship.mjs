// An agent plans, you approve the plan, an agent implements it in a worktree, harn runs the tests, and you approve
// the commit before it is merged into the current branch.
//
//   harn workflow run ship.mjs --arg task="Make slugify() keep digits" --arg test="npm ci && npm test"
//
// On a terminal it asks you. Elsewhere it exits 3 at each question, and prints the command that answers it.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export const meta = {
  name: 'ship',
  objective: 'Merge a change whose plan and commit a person has approved.',
  acceptance: [{ id: 'tests', statement: 'The tests pass on the commit that is merged.' }],
};

const git = async (...args) => (await promisify(execFile)('git', args, { maxBuffer: 2 ** 26 })).stdout;

// Each commit in full. No attribute or setting of the repository can hide a file's content.
const PATCHES = [
  '--patch',
  '--root',
  '--reverse',
  '--diff-merges=first-parent',
  '--format=commit %H%n%n%w(0,4,4)%B',
];
const UNFILTERED = ['--text', '--no-ext-diff', '--no-textconv', '--no-relative', '--ignore-submodules=none'];

/** All that merging the commit would bring into the current branch, or nothing if that has it already. */
async function describeMerge(commit) {
  const incoming = await git('log', '--no-color', ...PATCHES, ...UNFILTERED, `HEAD..${commit}`);
  const target = (await git('branch', '--show-current')).trim() || 'a detached HEAD';
  return { target, show: incoming && `Merge into ${target}:\n\n${incoming}` };
}

/** A merge that stops halfway, as at a conflict, is taken back. Someone else's unfinished merge is left alone. */
async function mergeOrUndo(commit) {
  const isMerging = () => git('rev-parse', '--verify', 'MERGE_HEAD').then(Boolean, () => false);
  if (await isMerging()) throw new Error('Another merge is in progress. Finish it, and resume the run.');
  try {
    await git('merge', '--no-edit', commit);
  } catch ({ stdout, stderr }) {
    if (await isMerging()) await git('merge', '--abort');
    throw new Error(`Nothing was merged. Merge ${commit} by hand. Git said:\n${stdout}${stderr}`);
  }
}

/** @param {import('harn').WorkflowContext} context */
export default async function ship({ agent, approve, check, stage, args }) {
  const { task, test = 'npm ci && npm test' } = args;
  if (!task) throw new Error('Say what to do: --arg task="…"');

  stage('Plan');
  const plan = await agent(`Write a short plan for this task. Change nothing.\n\n${task}`, {
    label: 'plan',
    policy: { edit: 'deny' },
  });
  const planned = await approve({ label: 'plan', show: plan });
  if (!planned.approved) throw new Error(`The plan was rejected. ${planned.note ?? ''}`);

  stage('Implement');
  const { commit } = await agent.detailed(`Carry out this plan.\n\n${plan}\n\n${planned.note ?? ''}`, {
    label: 'implement',
    isolation: 'worktree',
    policy: { edit: 'allow' },
  });

  // From here on the work is named by its commit, and never by its branch, which anyone could move.
  stage('Check');
  const { ok } = await check(test, { rev: commit, acceptanceIds: ['tests'] });
  if (!ok) throw new Error(`The tests fail on ${commit}.`);

  // A resume runs the script from the top, so it must cope with a merge that has been made already.
  stage('Merge');
  const { target, show } = await describeMerge(commit);
  if (!show) return `The current branch already has ${commit}.`;
  const merge = await approve({ label: 'merge', show, rev: commit });
  if (!merge.approved) throw new Error(`The merge was rejected. ${merge.note ?? ''}`);
  // Someone may have switched branches while the question was on the terminal.
  if ((await describeMerge(commit)).show !== show)
    throw new Error('The current branch is no longer as it was shown. Resume the run to be asked again.');
  await mergeOrUndo(merge.commit);
  return `Merged ${merge.commit} into ${target}.`;
}
