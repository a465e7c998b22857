import { Flags } from '@oclif/core';
import { compareContext } from '../../cli/compare-context.js';
import { adapterIdArgument, optionalArgument, timeoutFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { installOptions } from '../../cli/release-flag.js';
import { upgradeDocument } from '../../cli/render/releases/upgrade.js';
import { formatFlag, writeReport } from '../../cli/report/formats.js';
import { upgrade } from '../../compare/upgrade/upgrade.js';

export default class Upgrade extends HarnCommand {
  static override summary = 'Move the pinned release of a CLI, if nothing breaks.';
  static override description =
    "Diffs the pinned release against the candidate, with the project's own tests on both. Needs no account. Exits 1, and leaves the pin, if something broke or nothing could be compared.";
  static override examples = [
    '<%= config.bin %> adapter upgrade <id>',
    '<%= config.bin %> adapter upgrade <id> 1.3.0 --dry-run',
    '<%= config.bin %> adapter upgrade <id> --format markdown > upgrade.md',
  ];
  static override args = {
    id: adapterIdArgument,
    version: optionalArgument('A version or tag. Default: latest.'),
  };
  static override flags = {
    'dry-run': Flags.boolean({ description: 'Check the candidate, and leave the pin as it is.' }),
    audit: Flags.boolean({
      description: 'Also audit the project on both. A harm that got worse holds the pin.',
    }),
    timeout: timeoutFlag('The deadline for each turn. Default 1m.'),
    format: formatFlag('markdown'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Upgrade);
    const settings = await this.settings();
    const { adapter, project, diff } = await compareContext(this.config, settings, args.id);
    const choice = {
      candidate: args.version,
      dryRun: flags['dry-run'],
      audit: flags.audit,
      timeoutMs: flags.timeout,
    };
    const options = { ...installOptions(), ...diff, ...choice, project, settings };
    const report = await upgrade(adapter, options).finally(diff.stop);
    const views = { document: () => upgradeDocument(report) };
    const ok = report.outcome !== 'held';
    return { kind: 'upgrade', report, ok, text: () => writeReport(flags.format, views) };
  }
}
