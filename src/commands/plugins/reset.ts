import { Flags } from '@oclif/core';
import { reinstallPlugins, removePlugins } from '../../catalog/plugins/all.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { warn } from '../../cli/output/output.js';
import { answerAdded, answerRemoved, openStore, verboseFlag } from '../../cli/plugins/change.js';

export default class Reset extends HarnCommand {
  static override summary = 'Remove all installed and linked plugins.';
  static override description = 'Linked folders are left as they are.';
  static override examples = ['<%= config.bin %> plugins reset --reinstall'];
  static override flags = {
    hard: Flags.boolean({ description: "Delete npm's files too, as every reset does." }),
    reinstall: Flags.boolean({ description: 'Install the plugins anew, and keep the links.' }),
    verbose: verboseFlag,
  };

  protected async answer(): Promise<Answer> {
    const { flags } = await this.parse(Reset);
    const store = openStore(this.config, flags);
    if (!flags.reinstall) return answerRemoved(await removePlugins(store.folder));
    const entries = await reinstallPlugins(store, ({ message }) =>
      warn(`${message} The plugin stays in the list, so you can run this again.`),
    );
    return answerAdded(this.config, 'reinstalled', entries);
  }
}
