import { optionalArgument, valueFlag } from '../../cli/flags.js';
import { baseFlag, checkTimeoutFlag, gateAnswer, slotFlag, withProgress } from '../../cli/gate-command.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';

export default class GateRun extends HarnCommand {
  static override summary = "Run the project's checks in a clean checkout.";
  static override description =
    'The commands come from the Commands table of AGENTS.md as the base has it, so the work cannot rebind its own checks. A task file can add checks, and its pasted output never counts as a pass. Exits 1 when the gate blocks.';
  static override examples = [
    '<%= config.bin %> gate run',
    '<%= config.bin %> gate run .agents/tasks/export.md',
    '<%= config.bin %> gate run --rev my-branch --base origin/main --slot Benchmark',
  ];
  static override args = { 'task-file': optionalArgument('A task file, read from the work tree.') };
  static override flags = {
    rev: valueFlag('Check this commit. Default: HEAD.', '<rev>'),
    base: baseFlag,
    slot: slotFlag,
    timeout: checkTimeoutFlag,
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(GateRun);
    const { runGate } = await import('../../gate/gate.js');
    const { rev, base, slot: slots, timeout: timeoutMs } = flags;
    const report = await withProgress((options) =>
      runGate({ ...options, taskFile: args['task-file'], rev, base, slots, timeoutMs }),
    );
    return gateAnswer(report);
  }
}
