import { findRoot } from '../../base/config/paths.js';
import { requiredArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { keyFlag, trustedKey } from '../../cli/trusted-key.js';
import { findTrace } from '../../gate/trace/trace.js';

export default class GateVerify extends HarnCommand {
  static override summary = 'Check that a trace is whole and unedited.';
  static override description =
    'Exits 1 and names the line when it is not. A blocked run has a valid trace too: the report says which verdict was sealed, and for which commit.';
  static override examples = [
    '<%= config.bin %> gate verify .harnery/gate/20260102T030405Z-1a2b3c/trace.jsonl',
    '<%= config.bin %> gate verify trace.jsonl --key ci-key.pub',
  ];
  static override args = {
    trace: requiredArgument('A trace, its folder, the start or end of that name, or "latest".'),
  };
  static override flags = { key: keyFlag };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(GateVerify);
    const { verifyTrace } = await import('../../gate/trace/verify.js');
    const report = await verifyTrace(
      findTrace(findRoot(process.cwd(), process.env), args.trace),
      await trustedKey(flags.key),
    );
    const text: Answer['text'] = async () =>
      (await import('../../cli/render/gate/trace.js')).renderVerification(report);
    return { kind: 'gate-verification', report, ok: report.valid, text };
  }
}
