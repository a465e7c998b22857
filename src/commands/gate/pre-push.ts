import { text as readAll } from 'node:stream/consumers';
import { HarnError } from '../../base/errors/harn-error.js';
import { optionalArgument } from '../../cli/flags.js';
import { checkTimeoutFlag, withProgress } from '../../cli/gate-command.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { warn } from '../../cli/output/output.js';

export default class GatePrePush extends HarnCommand {
  static override summary = "Gate the branches of a push, as git's pre-push hook.";
  static override description =
    'Reads git\'s ref updates on standard input, and gates each branch against the remote\'s commit, with the task files that name it. "harn init --gate-hook" installs a hook that calls this.';
  static override examples = ['<%= config.bin %> gate pre-push origin < ref-updates.txt'];
  static override args = {
    remote: optionalArgument("The remote's name."),
    url: optionalArgument("The remote's URL, which git also passes."),
  };
  static override flags = { timeout: checkTimeoutFlag };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(GatePrePush);
    if (process.stdin.isTTY) {
      throw new HarnError('usage', 'This command reads the ref updates that git gives a pre-push hook.', {
        hint: 'Install the hook with "harn init --gate-hook", or use "harn gate run".',
      });
    }
    const [input, { gatePush }] = await Promise.all([
      readAll(process.stdin),
      import('../../gate/push/pre-push.js'),
    ]);
    const report = await withProgress((options) =>
      gatePush({ ...options, input, remote: args.remote, timeoutMs: flags.timeout }),
    );
    for (const { warnings } of report.branches) warnings.forEach(warn);
    const text: Answer['text'] = async () =>
      (await import('../../cli/render/gate/report.js')).renderPush(report);
    return { kind: 'gate-push', report, ok: report.passed, text };
  }
}
