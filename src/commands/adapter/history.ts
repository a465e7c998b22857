import { Flags } from '@oclif/core';
import { HarnError } from '../../base/errors/harn-error.js';
import { toDimensions } from '../../catalog/registry/dimensions.js';
import {
  notWith,
  optionalArgument,
  repeatedFlag,
  shardFlag,
  timeoutFlag,
  valueFlag,
} from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import type { Line } from '../../cli/output/lines.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { installOptions } from '../../cli/release-flag.js';
import { historyDocument } from '../../cli/render/history/document.js';
import { watchHistory } from '../../cli/render/history/progress.js';
import { formatFlag, writeReport } from '../../cli/report/formats.js';
import { runHistory } from '../../compare/history/history.js';
import { mergeHistories } from '../../compare/history/merge.js';
import type { HistoryReport } from '../../compare/history/schemas.js';

export default class History extends HarnCommand {
  static override summary = 'Rehearse many releases of a CLI, and show what changed at each.';
  static override description =
    'Downloads each release, and needs no account. What it saw is saved, so a second run rehearses only what is new. What could not be driven or judged is shown as not checked. Exits 1 if nothing could be checked.';
  static override examples = [
    '<%= config.bin %> adapter history <id> --last 10',
    '<%= config.bin %> adapter history <id> --since 1.2.0 --every 5 --format html > history.html',
    '<%= config.bin %> adapter history <id> --last 20 --shard 1/4 --json > part-1.json',
    '<%= config.bin %> adapter history --merge part-*.json',
  ];
  static override args = { id: optionalArgument('An id from "harn adapter list". --merge needs none.') };
  static override flags = {
    since: valueFlag('The oldest version or tag.', '<version>'),
    until: valueFlag('The newest version or tag. Default: the highest.', '<version>'),
    every: Flags.integer({
      description: 'Take every nth release, and the newest.',
      helpValue: '<n>',
      min: 1,
    }),
    last: Flags.integer({ description: 'Keep only the newest n of those.', helpValue: '<n>', min: 1 }),
    dimension: repeatedFlag('Rehearse only this dimension.', '<name>'),
    timeout: timeoutFlag('The deadline for each turn. Default 1m.'),
    fresh: Flags.boolean({ description: 'Rehearse again what an earlier run saved.' }),
    shard: shardFlag,
    merge: Flags.string({
      description: 'Join the JSON reports of all the parts, and rehearse nothing.',
      helpValue: '<report>',
      multiple: true,
      relationships: notWith('since', 'until', 'every', 'last', 'dimension', 'timeout', 'fresh', 'shard'),
    }),
    format: formatFlag('markdown', 'html'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(History);
    if (flags.merge) {
      const report = await mergeHistories(flags.merge);
      if (args.id === undefined || args.id === report.adapter) return answerHistory(report, flags.format);
      throw new HarnError('usage', `These reports are of ${report.adapter}, not of ${args.id}.`, {
        hint: 'Name other reports, or leave out the id.',
      });
    }
    if (args.id === undefined || (flags.since ?? flags.last) === undefined) {
      throw new HarnError('usage', 'Name an adapter, and its releases with --since or --last.', {
        hint: `For example: harn adapter history ${args.id ?? '<id>'} --last 10`,
      });
    }
    const adapter = (await loadRegistry(this.config, await this.settings())).get(args.id);
    const { stop, ...progress } = watchHistory();
    const report = await runHistory(adapter, {
      ...flags,
      ...installOptions(),
      ...progress,
      harnVersion: this.config.version,
      dimensions: toDimensions(flags.dimension),
      timeoutMs: flags.timeout,
    }).finally(stop);
    return answerHistory(report, flags.format);
  }
}

function answerHistory(report: HistoryReport, format: 'text' | 'markdown' | 'html' | undefined): Answer {
  const cells = report.releases.flatMap((release) => Object.values(release.cells));
  const text = (): Promise<Line[]> =>
    writeReport(format, { document: (isPage) => historyDocument(report, isPage) });
  // A part may hold only old releases, and must not fail its job for that.
  const ok = report.shard !== undefined || cells.some(({ status }) => status !== 'not_checked');
  return { kind: 'history', report, ok, text };
}
