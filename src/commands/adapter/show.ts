import { adapterIdArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { listed, loadRegistry } from '../../cli/plugins/load-registry.js';

export default class Show extends HarnCommand {
  static override summary = "Show an adapter's profile, with every claim and its note.";
  static override examples = [
    '<%= config.bin %> adapter show <id>',
    '<%= config.bin %> adapter show <id> --json',
  ];
  static override args = { id: adapterIdArgument };

  protected async answer(): Promise<Answer> {
    const { args } = await this.parse(Show);
    const adapter = (await loadRegistry(this.config, await this.settings())).get(args.id);
    return {
      kind: 'adapter',
      report: listed(adapter),
      text: async () => (await import('../../cli/render/adapter/adapters.js')).renderProfile(adapter),
    };
  }
}
