import { listRecords } from '../../catalog/records/listing.js';
import { subscriptionOnlyFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { billingMode } from '../../turn/billing.js';

export default class Attestations extends HarnCommand {
  static override summary = 'List stored attestations and rehearsals, and whether each still counts.';
  static override description =
    'Calls no model and writes nothing. An attestation counts only in the billing mode that it was made in.';
  static override examples = [
    '<%= config.bin %> adapter attestations',
    '<%= config.bin %> adapter attestations --subscription-only --json',
  ];
  static override flags = { 'subscription-only': subscriptionOnlyFlag };

  protected async answer(): Promise<Answer> {
    const { flags } = await this.parse(Attestations);
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    const mode = billingMode(flags['subscription-only'] ?? settings.subscriptionOnly);
    const report = await listRecords({ root: settings.root, env: process.env }, registry, mode);
    return {
      kind: 'attestations',
      report,
      text: async () => (await import('../../cli/render/adapter/records.js')).renderRecords(report),
    };
  }
}
