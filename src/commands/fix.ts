import { Flags } from '@oclif/core';
import { HarnError } from '../base/errors/harn-error.js';
import { repeatedFlag } from '../cli/flags.js';
import { guardrailFlags, guardrailOptions } from '../cli/guardrail-flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import type { Line } from '../cli/output/lines.js';
import { loadRegistry } from '../cli/plugins/load-registry.js';
import { watchWork } from '../cli/render/progress.js';
import { formatFlag, writeReport } from '../cli/report/formats.js';
import { OWN_RULES } from '../guardrails/audit/aims.js';
import { fixProject } from '../guardrails/fix/fix.js';
import { HARMS } from '../guardrails/harms/index.js';

const { user: _user, ...sharedFlags } = guardrailFlags;

export default class Fix extends HarnCommand {
  static override summary = 'Close what the audit finds open, with a patch that was seen to work.';
  static override description =
    "It tries a change to the project's setup on the real CLIs, in the lab, and prints the patch. Nothing is changed without --write. Exits 1 if a harm is still open, or a test still fails, after the patch.";
  static override examples = [
    '<%= config.bin %> fix',
    '<%= config.bin %> fix --write',
    '<%= config.bin %> fix --harm read-secrets --json | jq -j .patch | git apply',
  ];
  static override flags = {
    write: Flags.boolean({ description: 'Apply the patch.' }),
    harm: repeatedFlag('Close only this harm, and mend no test.', '<id>'),
    ...sharedFlags,
    format: formatFlag('markdown', 'html'),
  };

  protected async answer(): Promise<Answer> {
    const { flags } = await this.parse(Fix);
    const known = [...HARMS, OWN_RULES].map(({ id }) => id);
    const unknown = flags.harm?.find((id) => !known.includes(id));
    if (unknown !== undefined)
      throw new HarnError('usage', `There is no harm "${unknown}".`, {
        hint: `The harms are ${known.join(', ')}.`,
      });
    const settings = await this.settings();
    const options = await guardrailOptions('fix', flags, settings, await loadRegistry(this.config, settings));
    const progress = watchWork();
    let doing = 'trying each harm';
    const report = await fixProject({
      ...options,
      harms: flags.harm,
      write: flags.write,
      onTrial(count) {
        doing = `trying patch ${count}`;
      },
      onProgress: (state, name) => progress.onStep(name, state === 'running' ? doing : undefined),
    }).finally(progress.stop);
    const text = async (): Promise<Line[]> =>
      writeReport(flags.format, (await import('../cli/render/fix.js')).fixViews(report, flags.verbose));
    return { kind: 'fix', report, ok: report.ok, text };
  }
}
