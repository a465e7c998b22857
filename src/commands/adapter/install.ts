import { HarnError } from '../../base/errors/harn-error.js';
import { selectAdapters } from '../../catalog/registry/registry.js';
import { installPins } from '../../catalog/releases/install-pins.js';
import { restArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { installOptions } from '../../cli/release-flag.js';
import { renderInstall } from '../../cli/render/releases/releases.js';

export default class Install extends HarnCommand {
  static override summary = 'Install the releases that the config pins.';
  static override description =
    "A pin is adapters.<id>.release in the config. Each goes through your own npm into harn's cache, unless it is there or on PATH already.";
  static override examples = ['<%= config.bin %> adapter install'];
  static override args = {
    ids: restArgument('Ids from "harn adapter list". Default: every pinned adapter.'),
  };

  protected async answer(): Promise<Answer> {
    const { ids = [] } = (await this.parse(Install)).args;
    const registry = await loadRegistry(this.config, await this.settings());
    const adapters = ids.length > 0 ? selectAdapters(registry, ids) : registry.list({ all: true });
    const unpinned = ids.find((id) => !registry.get(id).release);
    if (unpinned) {
      throw new HarnError('usage', `${unpinned} is not pinned.`, {
        hint: `Set adapters.${unpinned}.release in .harnery/config.jsonc.`,
      });
    }
    const report = await installPins(adapters, installOptions());
    return { kind: 'release-install', report, text: () => renderInstall(report) };
  }
}
