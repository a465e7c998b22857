import type { Config } from '@oclif/core';
import type { Settings } from '../../base/config/settings.js';
import { TAG_VARIABLE, withTag } from '../../base/process/tree.js';
import type { Ask } from '../../workflow/approval/question.js';
import type { WorkflowOptions } from '../../workflow/options.js';
import { hostWorkflow } from '../../workflow/run.js';
import type { WorkflowReport } from '../../workflow/schemas.js';
import type { Answer } from '../harn-command.js';
import { loadRegistry, warnOfProblems } from '../plugins/load-registry.js';
import { followRun } from '../render/workflow/progress.js';
import { claimSignal } from '../signals.js';
import { askForApproval, hasPerson } from './ask.js';
import { guardScript } from './script-guard.js';

/** Runs a workflow in this process, with its progress on stderr and its questions on the terminal. */
export async function runOnCommandLine(
  config: Config,
  settings: Settings,
  options: Omit<WorkflowOptions, 'registry' | 'prices' | 'signal' | 'onEntry'>,
): Promise<WorkflowReport> {
  const registry = await loadRegistry(config, settings);
  warnOfProblems(registry);

  const progress = followRun();
  const ask: Ask = (question, signal) => progress.suspend(() => askForApproval(question, signal));
  return hostWorkflow(
    {
      ...options,
      registry,
      prices: settings.prices,
      signal: claimSignal(),
      onEntry(entry) {
        // So that an interrupt and a resume find the programs that the script itself starts.
        if (entry.type === 'run_started')
          process.env[TAG_VARIABLE] = withTag(process.env, entry.tag)[TAG_VARIABLE];
        progress.onEntry(entry);
      },
    },
    { ...settings, ...guardScript(), onState: progress.onState, ask: hasPerson() ? ask : undefined },
  ).finally(progress.stop);
}

export const answerRun = (report: WorkflowReport, script: string): Answer => ({
  kind: 'workflow-run',
  report,
  exitCode: exitCodeOf(report),
  text: async () => (await import('../render/workflow/report.js')).renderRun(report, script, hasPerson()),
});

export const exitCodeOf = ({ status }: WorkflowReport): number =>
  status === 'succeeded' ? 0 : status === 'waiting' ? 3 : 1;
