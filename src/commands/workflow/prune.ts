import { Flags } from '@oclif/core';
import { findRoot } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { parseDuration } from '../../base/text/duration.js';
import { notWith, RUN_ID, restArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { pruneRuns } from '../../workflow/operate/prune.js';

const ageFlag = Flags.custom<number>({
  async parse(text) {
    const ms = parseDuration(text);
    if (ms !== undefined) return ms;
    throw new HarnError(
      'usage',
      `Expected a number with s, m, h, d or w, such as 30d, but received: ${text}`,
    );
  },
});

export default class WorkflowPrune extends HarnCommand {
  static override summary = 'Remove finished runs.';
  static override description =
    'Removes the journal, logs and proof of the runs that you choose with ids, a filter or --all. A filter spares runs that can be resumed, and a live or waiting run always stays. Unmerged work always stays. Exits 1 when something could not be removed.';
  static override examples = [
    '<%= config.bin %> workflow prune --older-than 30d --dry-run',
    '<%= config.bin %> workflow prune --keep 20 --branches',
  ];
  static override args = {
    'run-id': restArgument(RUN_ID),
  };
  static override flags = {
    all: Flags.boolean({
      description: 'Every finished run, also those that can be resumed.',
      relationships: notWith('older-than', 'keep'),
    }),
    resumable: Flags.boolean({
      description: 'Let a filter remove failed, interrupted and abandoned runs too.',
    }),
    'older-than': ageFlag({
      description: 'Only runs in which nothing has happened for this long, such as 12h, 30d or 2w.',
      helpValue: '<age>',
    }),
    keep: Flags.integer({ description: 'Spare the newest finished runs.', helpValue: '<n>', min: 0 }),
    branches: Flags.boolean({ description: 'Also delete the merged and empty branches of removed runs.' }),
    'dry-run': Flags.boolean({ description: 'Say what would be removed, and remove nothing.' }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(WorkflowPrune);
    const runIds = args['run-id']?.length ? args['run-id'] : undefined;
    const filtered = (flags['older-than'] ?? flags.keep) !== undefined;
    if (runIds ? flags.all : !filtered && !flags.all) {
      throw new HarnError(
        'usage',
        'Choose the runs to remove: with ids, with --older-than or --keep, or with --all alone.',
        {
          hint: 'For example: harn workflow prune --older-than 30d --dry-run',
        },
      );
    }
    const report = await pruneRuns({
      root: findRoot(process.cwd(), process.env),
      env: process.env,
      runIds,
      resumable: flags.resumable || !filtered,
      olderThanMs: flags['older-than'],
      keep: flags.keep,
      branches: flags.branches,
      dryRun: flags['dry-run'],
    });
    const failed =
      report.runs.some(({ reason }) => reason === 'failed') ||
      (flags.branches && report.branches.some(({ state }) => state === 'unknown'));
    return {
      kind: 'workflow-prune',
      report,
      ok: !failed,
      text: async () => (await import('../../cli/render/workflow/operate.js')).renderPrune(report),
    };
  }
}
