import { Flags } from '@oclif/core';
import { attest, attestPasses } from '../../attest/attest.js';
import { isMocked } from '../../base/config/mock-marker.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { selectAdapters } from '../../catalog/registry/registry.js';
import { adapterIdsArgument, subscriptionOnlyFlag, timeoutFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { warn } from '../../cli/output/output.js';
import { loadRegistry, warnOfProblems } from '../../cli/plugins/load-registry.js';
import { chooseRelease } from '../../cli/release-flag.js';
import { renderAttest } from '../../cli/render/adapter/attest.js';
import { watchWork } from '../../cli/render/progress.js';
import { claimSignal } from '../../cli/signals.js';

export default class Attest extends HarnCommand {
  static override summary = 'Run one real turn on each CLI, and record what it showed. Spends tokens.';
  static override description =
    "Shows what a rehearsal cannot: that this host's login works, and what the vendor's service returns. The turn has a fixed prompt and runs in a scratch folder. Exits 1 if a turn fails, or nothing is recorded.";
  static override examples = [
    '<%= config.bin %> adapter attest --yes --subscription-only',
    '<%= config.bin %> adapter attest <id> --yes --projection --json',
  ];
  static override args = { ids: adapterIdsArgument };
  static override flags = {
    yes: Flags.boolean({ description: 'Agree to spend tokens. Nothing starts without it.' }),
    projection: Flags.boolean({ description: 'Also check that the sandbox holds, for two more turns each.' }),
    'subscription-only': subscriptionOnlyFlag,
    timeout: timeoutFlag('The deadline for each turn. Default 2m.'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Attest);
    if (isMocked(process.env)) {
      throw new HarnError(
        'unsupported',
        'An attestation needs a real model, and harn mock has scripted it.',
        {
          hint: 'Run harn adapter attest outside harn mock.',
        },
      );
    }
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    const adapters = selectAdapters(registry, args.ids);
    if (!flags.yes) {
      const turns = flags.projection ? 'up to three real turns' : 'one real turn';
      const ids = adapters.map(({ profile }) => profile.id).join(', ');
      throw new HarnError('unconfirmed', `This spends tokens: ${turns} each on ${ids || 'no adapter'}.`, {
        hint: 'Add --yes to go on. To observe the CLIs at no cost: harn adapter rehearse',
      });
    }
    warnOfProblems(registry);

    const pinned = await Promise.all(adapters.map((adapter) => chooseRelease(adapter, undefined)));
    const progress = watchWork();
    const report = await attest(pinned, {
      root: settings.root,
      env: process.env,
      subscriptionOnly: flags['subscription-only'] ?? settings.subscriptionOnly,
      timeoutMs: flags.timeout,
      projection: flags.projection,
      signal: claimSignal(),
      onWarning: warn,
      onProgress: progress.onStep,
    }).finally(progress.stop);
    return {
      kind: 'attest',
      report,
      ok: attestPasses(report),
      text: () => renderAttest(report, registry, settings.subscriptionOnly),
    };
  }
}
