import { Args, Flags } from '@oclif/core';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Entry } from '../../catalog/plugins/list.js';
import { installPlugin } from '../../catalog/plugins/manage.js';
import { toSource } from '../../catalog/plugins/source.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { answerAdded, openStore, verboseFlag } from '../../cli/plugins/change.js';

export default class Install extends HarnCommand {
  static override summary = 'Install a plugin, from npm or from a tarball.';
  static override description =
    'A plugin is code that runs as you, so install only what you trust. If the install fails, an earlier version stays.';
  static override hiddenAliases = ['plugins:add'];
  static override examples = [
    '<%= config.bin %> plugins install harn-adapter-acme',
    '<%= config.bin %> plugins install ./harn-adapter-acme-0.1.0.tgz',
  ];
  static override args = {
    plugins: Args.string({
      description:
        'A package name, with or without @version; the path of a tarball; or a URL that npm takes.',
      multiple: true,
      required: true,
      ignoreStdin: true,
    }),
  };
  static override flags = {
    force: Flags.boolean({ char: 'f', description: 'Pass --force to npm.' }),
    verbose: verboseFlag,
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Install);
    const store = openStore(this.config, flags);
    const entries: Entry[] = [];
    try {
      for (const source of args.plugins.map(toSource)) entries.push(await installPlugin(store, source));
    } catch (error) {
      if (entries.length === 0 || !(error instanceof HarnError)) throw error;
      const hint = `Installed before that: ${entries.map(({ name }) => name).join(', ')}. ${error.hint ?? ''}`;
      throw new HarnError(error.code, error.message, { hint: hint.trim(), cause: error });
    }
    return answerAdded(this.config, 'installed', entries);
  }
}
