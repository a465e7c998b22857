import { requiredArgument } from '../../cli/flags.js';
import { baseFlag, checkTimeoutFlag, gateAnswer, slotFlag, withProgress } from '../../cli/gate-command.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';

export default class GatePromote extends HarnCommand {
  static override summary = 'Run the gate, and on a pass mark the task done.';
  static override description =
    'Checks HEAD as "gate run" does, and also blocks on uncommitted changes to other files. On a pass it sets the status and changes no other byte.';
  static override examples = [
    '<%= config.bin %> gate promote .agents/tasks/export.md',
    '<%= config.bin %> gate promote tasks/export.md --json',
  ];
  static override args = { 'task-file': requiredArgument('The task to promote.') };
  static override flags = { base: baseFlag, slot: slotFlag, timeout: checkTimeoutFlag };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(GatePromote);
    const { promoteTask } = await import('../../gate/gate.js');
    const { base, slot: slots, timeout: timeoutMs } = flags;
    const report = await withProgress((options) =>
      promoteTask({ ...options, taskFile: args['task-file'], base, slots, timeoutMs }),
    );
    return gateAnswer(report);
  }
}
