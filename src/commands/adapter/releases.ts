import { Flags } from '@oclif/core';
import { HarnError } from '../../base/errors/harn-error.js';
import { pruneCache } from '../../catalog/releases/eviction.js';
import { describeCache, describeReleases } from '../../catalog/releases/listing.js';
import { optionalArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { renderPrune, renderReleases } from '../../cli/render/releases/releases.js';
import { claimSignal } from '../../cli/signals.js';

export default class Releases extends HarnCommand {
  static override summary = "List the releases of a vendor's CLI, or empty the cache of them.";
  static override description =
    'Asks the npm registry through your own npm, and marks the installed, cached, pinned and verified releases. Downloads no release.';
  static override examples = [
    '<%= config.bin %> adapter releases <id>',
    '<%= config.bin %> adapter releases --prune',
  ];
  static override args = {
    id: optionalArgument('An id from "harn adapter list". Only --prune can do without, and then covers all.'),
  };
  static override flags = {
    all: Flags.boolean({ description: 'Show older releases and prereleases too.', exclusive: ['prune'] }),
    prune: Flags.boolean({ description: 'Remove the cached releases that are neither pinned nor in use.' }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Releases);
    const { env } = process;
    const registry = await loadRegistry(this.config, await this.settings());
    const adapter = args.id === undefined ? undefined : registry.get(args.id);
    if (flags.prune) {
      const report = { ...(await pruneCache(env, adapter?.profile.id)), cache: describeCache(env) };
      return { kind: 'release-prune', report, text: () => renderPrune(report) };
    }
    if (!adapter)
      throw new HarnError('usage', 'Name the adapter whose releases to list.', {
        hint: 'See: harn adapter list',
      });
    const report = await describeReleases(adapter, { env, signal: claimSignal() });
    return { kind: 'releases', report, text: () => renderReleases(report, flags.all) };
  }
}
