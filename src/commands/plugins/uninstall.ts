import { findPlugin, uninstallPlugin } from '../../catalog/plugins/manage.js';
import { restArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { answerRemoved, openStore, verboseFlag } from '../../cli/plugins/change.js';

export default class Uninstall extends HarnCommand {
  static override summary = 'Remove an installed or linked plugin.';
  static override description = 'A linked folder is left as it is.';
  static override hiddenAliases = ['plugins:unlink', 'plugins:remove'];
  static override examples = ['<%= config.bin %> plugins uninstall harn-adapter-acme'];
  static override args = {
    plugins: restArgument('A name from "harn plugins", or a linked folder. Default: the current folder.'),
  };
  static override flags = { verbose: verboseFlag };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Uninstall);
    const store = openStore(this.config, flags);
    const entries = (args.plugins ?? ['.']).map((typed) => findPlugin(store.folder, typed));
    for (const entry of entries) await uninstallPlugin(store, entry);
    return answerRemoved(entries);
  }
}
