import { Args } from '@oclif/core';
import { messageOf } from '../base/errors/harn-error.js';
import { oneLine } from '../base/text/plain.js';
import { requiredArgument } from '../cli/flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import { note } from '../cli/output/output.js';
import { loadRegistry } from '../cli/plugins/load-registry.js';
import { PHASES, type Phase } from '../setup/hook-command.js';
import { runHook } from '../setup/run-hook.js';
import type { HookReport } from '../setup/schemas.js';

export default class Hook extends HarnCommand {
  static override summary = 'Store or hand back a compaction checkpoint. Vendors call this.';
  static override description =
    'The hooks that "harn init" wires run this, with the vendor\'s JSON on stdin. It reads no config and always exits 0, so that it cannot fail a session.';
  static override examples = [
    '<%= config.bin %> hook <id> before',
    '<%= config.bin %> hook <id> after --json',
  ];
  static override args = {
    id: requiredArgument("The adapter's id."),
    phase: Args.string({
      description: 'Before or after the compaction.',
      options: [...PHASES],
      required: true,
      ignoreStdin: true,
    }),
  };

  protected async answer(): Promise<Answer> {
    // Not even a usage error may exit 2, which tells some vendors to block the compaction.
    const report = await this.attempt().catch(
      (error: unknown): HookReport => ({ outcome: 'skipped', note: oneLine(messageOf(error)) }),
    );
    return {
      kind: 'hook',
      report,
      text() {
        if (report.note) note(`Skipped: ${report.note}`);
        return report.output === undefined ? [] : [report.output];
      },
    };
  }

  private async attempt(): Promise<HookReport> {
    const { args } = await this.parse(Hook);
    const cwd = process.cwd();
    const registry = await loadRegistry(this.config, { root: cwd, adapters: {}, files: [], warnings: [] });
    const input = process.stdin.isTTY ? undefined : process.stdin;
    return runHook(registry.get(args.id), args.phase as Phase, { cwd, env: process.env, input });
  }
}
