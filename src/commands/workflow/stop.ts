import { Flags } from '@oclif/core';
import { findRoot } from '../../base/config/paths.js';
import { runIdArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { stopRun } from '../../workflow/operate/stop.js';
import { findRunFolder } from '../../workflow/run-folder.js';

export default class WorkflowStop extends HarnCommand {
  static override summary = 'End a live run, so that it can be resumed later.';
  static override description =
    'Works as Ctrl-C on its terminal would, and returns once the run has ended. For a run whose process died, it ends the agents that still run.';
  static override examples = [
    '<%= config.bin %> workflow stop 20260131-142501-9f3a1c',
    '<%= config.bin %> workflow stop 20260131-142501-9f3a1c --force',
  ];
  static override args = { 'run-id': runIdArgument };
  static override flags = {
    force: Flags.boolean({ description: "Kill the run's process if it has not ended within three seconds." }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(WorkflowStop);
    const root = findRoot(process.cwd(), process.env);
    const folder = findRunFolder(root, args['run-id']);
    const report = await stopRun(folder, { root, env: process.env, force: flags.force });
    return {
      kind: 'workflow-stop',
      report,
      text: async () => (await import('../../cli/render/workflow/operate.js')).renderStop(report),
    };
  }
}
