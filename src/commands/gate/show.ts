import { findRoot } from '../../base/config/paths.js';
import { requiredArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { keyFlag, trustedKey } from '../../cli/trusted-key.js';
import { findTrace } from '../../gate/trace/trace.js';

export default class GateShow extends HarnCommand {
  static override summary = 'Print a trace: each command, its output and the verdict.';
  static override description =
    "It also says whether the trace verifies, and exits 1 when it is damaged. Another machine's trace is printed as unverified unless --key is given.";
  static override examples = [
    '<%= config.bin %> gate show .harnery/gate/20260102T030405Z-1a2b3c/trace.jsonl',
  ];
  static override args = {
    trace: requiredArgument('A trace, its folder, the start or end of that name, or "latest".'),
  };
  static override flags = { key: keyFlag };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(GateShow);
    const { readTrace } = await import('../../gate/trace/verify.js');
    const report = await readTrace(
      findTrace(findRoot(process.cwd(), process.env), args.trace),
      await trustedKey(flags.key),
    );
    const ok = report.valid || (flags.key === undefined && report.problem?.code === 'foreign_key');
    const text: Answer['text'] = async () =>
      (await import('../../cli/render/gate/trace.js')).renderTrace(report);
    return { kind: 'gate-trace', report, ok, text };
  }
}
