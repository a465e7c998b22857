import { Flags } from '@oclif/core';
import { benchSubjects } from '../../bench/bench.js';
import { toDimensions } from '../../catalog/registry/dimensions.js';
import { selectAdapters } from '../../catalog/registry/registry.js';
import { answerBench } from '../../cli/bench-answer.js';
import { adapterIdsArgument, repeatedFlag, timeoutFlag, valueFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { chooseBuild, releaseFlag, requireOneAdapter } from '../../cli/release-flag.js';
import { watchWork } from '../../cli/render/progress.js';
import { formatFlag } from '../../cli/report/formats.js';
import { claimSignal } from '../../cli/signals.js';
import { rehearse } from '../../rehearse/rehearse.js';
import { DIMENSIONS } from '../../sdk/dimensions.js';

export default class Rehearse extends HarnCommand {
  static override summary = 'Run the real CLIs against a scripted model, and observe every claim.';
  static override description =
    'Needs no account and spends no tokens: each scenario gets its own home, a dummy key and a model server on loopback. Stores a sealed record that the bench then reads. Exits 1 on drift, or if a CLI never reaches the server.';
  static override examples = [
    '<%= config.bin %> adapter rehearse',
    '<%= config.bin %> adapter rehearse --dimension resume --dimension steering',
    '<%= config.bin %> adapter rehearse <id> --binary ./next/bin/agent --json',
    '<%= config.bin %> adapter rehearse --format markdown > rehearsal.md',
  ];
  static override args = { ids: adapterIdsArgument };
  static override flags = {
    dimension: repeatedFlag('Rehearse only this dimension. Nothing is stored.', '<name>'),
    binary: Flags.string({
      description: "Rehearse this executable and not the adapter's. Nothing is stored.",
      helpValue: '<path>',
      exclusive: ['release'],
    }),
    release: releaseFlag,
    timeout: timeoutFlag('The deadline for each turn. Default 1m.'),
    trace: valueFlag(
      "Keep each scenario's arguments, vendor traffic and model requests in this folder.",
      '<dir>',
    ),
    format: formatFlag('markdown', 'junit'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Rehearse);
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    const dimensions = toDimensions(flags.dimension);
    const { binary, release } = flags;
    const chosen = selectAdapters(registry, args.ids);
    requireOneAdapter(flags, chosen.length, 'adapter id', 'harn adapter rehearse <id>');
    const adapters = await Promise.all(chosen.map((adapter) => chooseBuild(adapter, flags)));

    const progress = watchWork();
    const rehearsals = await rehearse(adapters, {
      env: process.env,
      root: dimensions || binary || release ? undefined : settings.root,
      dimensions,
      timeoutMs: flags.timeout,
      trace: flags.trace,
      signal: claimSignal(),
      onProgress: progress.onProgress,
    }).finally(progress.stop);

    const subjects = rehearsals.map(({ results, ...subject }) => ({
      ...subject,
      fresh: results && { observations: results.observations, attempted: dimensions ?? DIMENSIONS },
    }));
    const bench = await benchSubjects(registry, subjects, settings);
    const report = {
      ...bench,
      mode: 'rehearsal' as const,
      rehearsals: rehearsals.map(({ summary }) => summary),
    };
    return answerBench(report, registry, flags);
  }
}
