import { Flags, type Interfaces } from '@oclif/core';
import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import { type Dependency, findDependencies } from '../../catalog/plugins/dependencies.js';
import { readManifest } from '../../catalog/plugins/manifest.js';
import { restArgument } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';

export default class Inspect extends HarnCommand {
  static override summary = "Show a plugin's version, folder, commands and dependencies.";
  static override description =
    "With --json, it prints an array of oclif's records of the plugins, each with its deps.";
  static override examples = ['<%= config.bin %> plugins inspect harn-adapter-acme'];
  static override args = {
    plugin: restArgument('A name from "harn plugins --core". Default: the package in the current folder.'),
  };
  static override flags = {
    verbose: Flags.boolean({ char: 'v', description: 'Show the folder of each dependency.' }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Inspect);
    const plugins = await Promise.all((args.plugin ?? ['.']).map((typed) => this.find(typed)));
    const found = plugins.map((plugin) => ({
      plugin,
      dependencies: findDependencies(plugin.root, plugin.pjson.dependencies),
    }));
    return {
      kind: 'plugins',
      report: found.map(({ plugin, dependencies }) => ({
        ...plugin,
        deps: Object.fromEntries(dependencies.map(({ name, from, version }) => [name, { from, version }])),
      })),
      text: () => found.flatMap(({ plugin, dependencies }) => describe(plugin, dependencies, flags.verbose)),
    };
  }

  private async find(typed: string): Promise<Interfaces.Plugin> {
    const name = typed === '.' ? (await readManifest(process.cwd(), process.cwd(), [])).name : typed;
    const { plugins } = this.config;
    const plugin = plugins.get(name);
    if (plugin) return plugin;
    throw new HarnError('usage', `${name} not installed`, { hint: suggest(name, [...plugins.keys()]) });
  }
}

function describe(plugin: Interfaces.Plugin, dependencies: Dependency[], verbose: boolean): string[] {
  const { name, version, tag, pjson, root, commandIDs } = plugin;
  const facts = { version, tag, homepage: pjson.homepage, location: root };
  return [
    name,
    ...Object.entries(facts).flatMap(([label, value]) => (value ? `  ${label} ${value}` : [])),
    '  commands',
    ...commandIDs.toSorted().map((id) => `    ${id}`),
    '  dependencies',
    ...dependencies.map(
      (each) => `    ${each.name} ${each.from} => ${each.version}${verbose ? ` ${each.folder}` : ''}`,
    ),
  ];
}
