import { updatePlugins } from '../../catalog/plugins/all.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { answerAdded, openStore, verboseFlag } from '../../cli/plugins/change.js';

export default class Update extends HarnCommand {
  static override summary = 'Update the installed plugins.';
  static override description =
    'Each gets the newest version that fits the tag, range or URL it was installed by.';
  static override examples = ['<%= config.bin %> plugins update'];
  static override flags = { verbose: verboseFlag };

  protected async answer(): Promise<Answer> {
    const { flags } = await this.parse(Update);
    return answerAdded(this.config, 'updated', await updatePlugins(openStore(this.config, flags)));
  }
}
