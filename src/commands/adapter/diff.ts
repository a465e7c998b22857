import { Args, Flags } from '@oclif/core';
import { repeatedFlag, timeoutFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { installOptions } from '../../cli/release-flag.js';
import { renderDiff } from '../../cli/render/adapter/diff.js';
import { watchRehearsal } from '../../cli/render/adapter/rehearsal-progress.js';
import { claimSignal } from '../../cli/signals.js';
import { toDimension } from '../../registry/dimensions.js';
import { diffBuilds } from '../../rehearse/diff/diff.js';
import { withBuild } from '../../releases/choose.js';

export default class Diff extends HarnCommand {
  static override summary = 'Rehearse two builds of a CLI, and list what changed.';
  static override description =
    'Lists changed verdicts, and the event types and fields that appeared or vanished. A difference is shown only if it repeats. Needs no account and stores nothing. Exits 1 if a capability was lost, or if a build never reaches the scripted model.';
  static override examples = [
    '<%= config.bin %> adapter diff <id> --from 1.2.0 --to latest',
    '<%= config.bin %> adapter diff <id> --from old/bin/agent --to new/bin/agent',
  ];
  static override args = {
    id: Args.string({ description: 'An id from "harn adapter list".', required: true, ignoreStdin: true }),
  };
  static override flags = {
    from: Flags.string({
      description: 'The earlier version, tag or executable.',
      helpValue: '<build>',
      required: true,
    }),
    to: Flags.string({
      description: 'The later version, tag or executable.',
      helpValue: '<build>',
      required: true,
    }),
    dimension: repeatedFlag('Compare only this dimension.', '<name>'),
    timeout: timeoutFlag('The deadline for each turn. Default 60000.'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Diff);
    const { env } = process;
    const adapter = (await loadRegistry(this.config, await this.settings())).get(args.id);
    const builds = {
      from: await withBuild(adapter, flags.from, installOptions()),
      to: await withBuild(adapter, flags.to, installOptions()),
    };
    const dimensions = flags.dimension && [...new Set(flags.dimension)].map(toDimension);

    const progress = watchRehearsal();
    let label = '';
    const report = await diffBuilds(builds, {
      env,
      dimensions,
      timeoutMs: flags.timeout,
      signal: claimSignal(),
      onSample(side, round) {
        label = `--${side}, run ${round}`;
      },
      onProgress: (_id, state, names) => progress.update(label, state, names),
    }).finally(progress.stop);
    const compared = report.from.outcome !== 'failed' && report.to.outcome !== 'failed';
    return { kind: 'diff', report, ok: compared && !report.lost, text: () => renderDiff(report) };
  }
}
