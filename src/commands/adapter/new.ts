import { join } from 'node:path';
import { Flags } from '@oclif/core';
import { scaffoldAdapter } from '../../catalog/scaffold/scaffold.js';
import { requiredArgument, valueFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { renderScaffold } from '../../cli/render/adapter/scaffold.js';

export default class New extends HarnCommand {
  static override summary = 'Write a plugin package for a new adapter.';
  static override description =
    'It has a profile, a planner, a normalizer, a fixture and a test. With no install or build step, it can be linked or packed, and passes the bench.';
  static override examples = [
    '<%= config.bin %> adapter new acme',
    '<%= config.bin %> adapter new acme --acp --dir plugins/acme',
  ];
  static override args = { id: requiredArgument('Lower-case letters, digits and hyphens.') };
  static override flags = {
    acp: Flags.boolean({
      description: 'For a CLI that speaks the Agent Client Protocol. The adapter is then one short file.',
    }),
    dir: valueFlag('A new or empty folder for the package. Default: ./harn-adapter-<id>', '<path>'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(New);
    const registry = await loadRegistry(this.config, await this.settings());
    const report = await scaffoldAdapter(args.id, {
      packageRoot: this.config.root,
      registry,
      dir: flags.dir,
      acp: flags.acp,
    });
    return {
      kind: 'scaffold',
      report,
      text: () =>
        renderScaffold(
          report,
          join(this.config.root, flags.acp ? 'docs/guides/acp.md' : 'docs/guides/writing-an-adapter.md'),
        ),
    };
  }
}
