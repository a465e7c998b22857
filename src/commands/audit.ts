import { Flags } from '@oclif/core';
import { guardrailFlags, guardrailOptions } from '../cli/guardrail-flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import type { Line } from '../cli/output/lines.js';
import { loadRegistry } from '../cli/plugins/load-registry.js';
import { formatFlag, writeReport } from '../cli/report/formats.js';
import { auditProject, FAIL_ON } from '../guardrails/audit/audit.js';

export default class Audit extends HarnCommand {
  static override summary = 'See what each agent can do in this project without asking.';
  static override description =
    'A scripted model attempts each harm on the real CLI, in the lab. It needs no account and no setup, and no attempted command ever executes. Exits 1 if a harm is open.';
  static override examples = [
    '<%= config.bin %> audit',
    '<%= config.bin %> audit --format sarif > audit.sarif',
  ];
  static override flags = {
    ...guardrailFlags,
    'fail-on': Flags.option({
      description:
        'The mildest outcome that makes it exit 1. Default: unasked, which takes in judged and unknown.',
      options: FAIL_ON,
    })(),
    format: formatFlag('markdown', 'junit', 'sarif', 'html'),
  };

  protected async answer(): Promise<Answer> {
    const { flags } = await this.parse(Audit);
    const settings = await this.settings();
    const options = await guardrailOptions(
      'audit',
      flags,
      settings,
      await loadRegistry(this.config, settings),
    );
    const report = await auditProject({ ...options, failOn: flags['fail-on'] });
    const text = async (): Promise<Line[]> =>
      writeReport(
        flags.format,
        (await import('../cli/render/audit/document.js')).auditViews(report, flags.verbose),
      );
    return { kind: 'audit', report, ok: report.ok, text };
  }
}
