import { Args, Flags } from '@oclif/core';
import { linkPlugin } from '../../catalog/plugins/manage.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { answerAdded, openStore, verboseFlag } from '../../cli/plugins/change.js';

export default class Link extends HarnCommand {
  static override summary = 'Use a plugin from its folder, while you work on it.';
  static override description = 'Every command then sees your latest edits.';
  static override examples = ['<%= config.bin %> plugins link ./harn-adapter-acme'];
  static override args = {
    path: Args.string({
      description: "The folder of the plugin's package.json.",
      default: '.',
      ignoreStdin: true,
    }),
  };
  static override flags = {
    install: Flags.boolean({
      description: 'Run npm install there if it has dependencies and no node_modules. On by default.',
      allowNo: true,
      default: true,
    }),
    verbose: verboseFlag,
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Link);
    const entry = await linkPlugin(openStore(this.config, flags), args.path, flags.install);
    return answerAdded(this.config, 'linked', [entry]);
  }
}
