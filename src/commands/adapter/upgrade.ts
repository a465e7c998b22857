import { Flags } from '@oclif/core';
import { learnSecrets } from '../../base/text/secret-sources.js';
import { diffWithProgress } from '../../cli/diff-releases.js';
import { adapterIdArgument, optionalArgument, timeoutFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { projectTests } from '../../cli/project-checks.js';
import { installOptions } from '../../cli/release-flag.js';
import { upgradeDocument } from '../../cli/render/releases/upgrade.js';
import { formatFlag, writeReport } from '../../cli/report/formats.js';
import { hasTests } from '../../compare/upgrade/has-tests.js';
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
    timeout: timeoutFlag('The deadline for each turn. Default 60000.'),
    format: formatFlag('markdown'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Upgrade);
    await learnSecrets(['.'], process.env);
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    const adapter = registry.get(args.id);
    const project = { root: settings.root, adapters: registry.list({ all: true }) };
    const options = installOptions();
    const tested = await hasTests({ ...project, ...options, cwd: process.cwd(), only: [adapter.profile.id] });
    const tests = tested ? projectTests(project, undefined) : undefined;
    const report = await upgrade(adapter, {
      ...options,
      settings,
      candidate: args.version,
      dryRun: flags['dry-run'],
      diff: (builds) => diffWithProgress(builds, { tests, timeoutMs: flags.timeout }),
    });
    const views = { document: () => upgradeDocument(report) };
    return {
      kind: 'upgrade',
      report,
      ok: report.outcome !== 'held',
      text: () => writeReport(flags.format, views),
    };
  }
}
