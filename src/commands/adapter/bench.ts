import { Flags } from '@oclif/core';
import { runBench } from '../../bench/bench.js';
import { answerBench } from '../../cli/bench-answer.js';
import { adapterIdsArgument, subscriptionOnlyFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { formatFlag } from '../../cli/report/formats.js';

export default class Bench extends HarnCommand {
  static override summary = 'Check every claim, and say how it is known.';
  static override description =
    'Needs no credentials, runs no turn and writes nothing. It checks each planner and normalizer, asks each binary for its version, and reads stored rehearsals and attestations. Exits 1 on drift.';
  static override examples = [
    '<%= config.bin %> adapter bench',
    '<%= config.bin %> adapter bench --require-installed --json',
    '<%= config.bin %> adapter bench --format junit > bench.xml',
  ];
  static override args = { ids: adapterIdsArgument };
  static override flags = {
    'require-installed': Flags.boolean({
      description: 'Also exit 1 if a binary is missing or gives no version.',
    }),
    'subscription-only': subscriptionOnlyFlag,
    format: formatFlag('markdown', 'junit'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Bench);
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    const subscriptionOnly = flags['subscription-only'] ?? settings.subscriptionOnly;
    const report = await runBench(registry, { ids: args.ids, root: settings.root, subscriptionOnly });
    return answerBench(report, registry, flags);
  }
}
