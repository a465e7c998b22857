import { Flags } from '@oclif/core';
import { benchSubjects } from '../bench/bench.js';
import { adapterIdsArgument, subscriptionOnlyFlag } from '../cli/flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import { loadRegistry } from '../cli/plugins/load-registry.js';
import { checkReadiness } from '../gate/readiness.js';
import { doctor } from '../setup/doctor.js';

export default class Doctor extends HarnCommand {
  static override summary = 'Check this machine: tools, config, logins, billing, hooks and records.';
  static override description =
    'Spends no tokens. To find settings, hooks and MCP servers that are off, it runs a scripted turn in this folder, which starts those hooks and servers. It names the credential that would pay, and never shows its value. Exits 1 if a check fails; warnings do not count.';
  static override examples = [
    '<%= config.bin %> doctor',
    '<%= config.bin %> doctor <id> --subscription-only --json',
  ];
  static override args = { ids: adapterIdsArgument };
  static override flags = {
    'subscription-only': subscriptionOnlyFlag,
    notices: Flags.boolean({
      description: 'Run that scripted turn. Use --no-notices in a checkout that you do not trust.',
      default: true,
      allowNo: true,
    }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Doctor);
    const checks = await doctor({
      cwd: process.cwd(),
      env: process.env,
      ids: args.ids,
      subscriptionOnly: flags['subscription-only'],
      notices: flags.notices,
      loadRegistry: (settings) => loadRegistry(this.config, settings),
      gate: () => checkReadiness({ cwd: process.cwd(), env: process.env }),
      bench: async (registry, subject, settings) =>
        (await benchSubjects(registry, [subject], settings)).results,
    });
    return {
      kind: 'doctor',
      report: { checks },
      ok: checks.every(({ severity }) => severity !== 'fail'),
      text: async () => (await import('../cli/render/doctor.js')).renderDoctor(checks),
    };
  }
}
