import { Flags } from '@oclif/core';
import { HarnError } from '../base/errors/harn-error.js';
import { auditFolders } from '../cli/audit-folders.js';
import { notWith, restArgument, shardFlag, valueFlag } from '../cli/flags.js';
import { guardrailFlags } from '../cli/guardrail-flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import type { Line } from '../cli/output/lines.js';
import { formatFlag, writeReport } from '../cli/report/formats.js';
import { FAIL_ON } from '../guardrails/audit/audit.js';
import { mergeAudits } from '../guardrails/audit/projects.js';

export default class Audit extends HarnCommand {
  static override summary = 'See what each agent can do in this project without asking.';
  static override description =
    'A scripted model attempts each harm on the real CLI, in the lab. It needs no account and no setup, and no attempted command ever executes. Exits 1 if a harm is open.';
  static override examples = [
    '<%= config.bin %> audit',
    '<%= config.bin %> audit --since origin/main --format sarif > audit.sarif',
    '<%= config.bin %> audit projects/* --shard 1/4 --json > part-1.json',
    '<%= config.bin %> audit --merge part-*.json',
  ];
  static override args = { folders: restArgument('The projects. Default: the current folder.') };
  static override flags = {
    ...guardrailFlags,
    'fail-on': Flags.option({
      description:
        'The mildest outcome that makes it exit 1. Default: unasked, which takes in judged and unknown.',
      options: FAIL_ON,
    })(),
    since: valueFlag('Audit the setup at this commit too, and fail only on what got worse.', '<ref>'),
    shard: shardFlag,
    merge: Flags.string({
      description: 'Join the JSON reports of all the parts, or print one whole report, and audit nothing.',
      helpValue: '<report>',
      multiple: true,
      relationships: notWith(
        'adapter',
        'user',
        'require-installed',
        'binary',
        'release',
        'fail-on',
        'since',
        'shard',
      ),
    }),
    format: formatFlag('markdown', 'junit', 'sarif', 'html'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Audit);
    const [folder = '.', ...others] = args.folders ?? [];
    if (flags.merge && args.folders?.length)
      throw new HarnError('usage', '--merge audits nothing, and takes no folder.', {
        hint: 'Name only reports, after --merge.',
      });
    const report = await (flags.merge
      ? mergeAudits(flags.merge)
      : auditFolders(this.config, [folder, ...others], flags));
    const text = async (): Promise<Line[]> =>
      writeReport(
        flags.format,
        (await import('../cli/render/audit/document.js')).auditViews(report, flags.verbose),
      );
    return { kind: 'audit', report, ok: report.ok, text };
  }
}
