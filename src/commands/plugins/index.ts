import { Flags, type Interfaces } from '@oclif/core';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';

export default class List extends HarnCommand {
  static override summary = 'List the installed and linked plugins.';
  static override description =
    "With --json, it prints an array of oclif's records of all plugins, built-in ones too.";
  static override examples = ['<%= config.bin %> plugins --core'];
  static override flags = { core: Flags.boolean({ description: 'Show the built-in plugins too.' }) };

  protected async answer(): Promise<Answer> {
    const { flags } = await this.parse(List);
    const plugins = this.config.getPluginsList();
    const shown = plugins
      .filter(({ type, isRoot }) => !isRoot && (flags.core || type !== 'core'))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    return {
      kind: 'plugins',
      report: plugins,
      text: () => (shown.length > 0 ? shown.map(describe) : ['No plugins installed.']),
    };
  }
}

function describe({ name, version, type, root, tag = 'latest' }: Interfaces.Plugin): string {
  if (type === 'link') return `${name} ${version} (link) ${root}`;
  if (type !== 'user') return `${name} ${version} (${type})`;
  return tag === 'latest' ? `${name} ${version}` : `${name} ${version} (${tag})`;
}
