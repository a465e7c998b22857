import { Args } from '@oclif/core';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { findRoot } from '../../config/paths.js';
import { showRun } from '../../workflow/report.js';
import { findRunFolder } from '../../workflow/run-folder.js';

export default class WorkflowShow extends HarnCommand {
  static override summary = "Show a run's agents, evidence and result.";
  static override description =
    'Reads the journal, so it also works while the run goes on, and after a crash.';
  static override examples = ['<%= config.bin %> workflow show 20260131-142501-9f3a1c'];
  static override args = {
    'run-id': Args.string({ description: 'From: harn workflow list', required: true }),
  };

  protected async answer(): Promise<Answer> {
    const { args } = await this.parse(WorkflowShow);
    const run = await showRun(findRunFolder(findRoot(process.cwd(), process.env), args['run-id']));
    return {
      kind: 'workflow-show',
      report: run,
      text: async () => (await import('../../cli/render/workflow/report.js')).renderShown(run),
    };
  }
}
