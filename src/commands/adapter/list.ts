import { Flags } from '@oclif/core';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { listed, loadRegistry } from '../../cli/plugins/load-registry.js';

export default class List extends HarnCommand {
  static override summary = 'List the adapters and their main claims.';
  static override description = 'These are claims. To check them, run: <%= config.bin %> adapter bench';
  static override examples = [
    '<%= config.bin %> adapter list',
    '<%= config.bin %> adapter list --all --json',
  ];
  static override flags = { all: Flags.boolean({ description: 'Include adapters that are not enabled.' }) };

  protected async answer(): Promise<Answer> {
    const { flags } = await this.parse(List);
    const registry = await loadRegistry(this.config, await this.settings());
    const adapters = registry.list({ all: flags.all });
    return {
      kind: 'adapters',
      report: { adapters: adapters.map(listed), pluginProblems: registry.problems },
      text: async () =>
        (await import('../../cli/render/adapter/adapters.js')).renderList(adapters, registry.problems),
    };
  }
}
