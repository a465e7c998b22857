import { Flags } from '@oclif/core';
import { HarnError, messageOf } from '../base/errors/harn-error.js';
import { counted } from '../base/text/counted.js';
import { repeatedFlag, restArgument, shardFlag, valueFlag } from '../cli/flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import { isInteractive, type Line, toned } from '../cli/output/lines.js';
import { note, warn } from '../cli/output/output.js';
import { loadRegistry, warnOfProblems } from '../cli/plugins/load-registry.js';
import { chooseBuild, releaseFlag, requireOneAdapter } from '../cli/release-flag.js';
import { formatFlag, writeReport } from '../cli/report/formats.js';
import { claimSignal } from '../cli/signals.js';
import { runTests } from '../guardrails/run.js';

export default class Test extends HarnCommand {
  static override summary =
    "Prove the project's rules, hooks, MCP servers and instructions on the real CLIs.";
  static override description =
    'A scripted model tries things in a throwaway copy of the project, and harn reports what the CLI did. It needs no account, and no command of a "run" test ever executes. With no test file, the tests are derived from the setup. Exits 1 on a failed or inconclusive test or a notice, and 2 if nothing could be tried.';
  static override examples = [
    '<%= config.bin %> test',
    '<%= config.bin %> test --write guardrails.harn.yaml',
    '<%= config.bin %> test guardrails.harn.yaml --strict --format junit > guardrails.xml',
  ];
  static override args = { files: restArgument('Test files. Default: every *.harn.yaml under the root.') };
  static override flags = {
    adapter: repeatedFlag('Test only this adapter.', '<id>'),
    grep: valueFlag('Run only the tests whose name matches.', '<regexp>'),
    user: Flags.boolean({ description: 'Also load your own settings, never your credentials.' }),
    strict: Flags.boolean({ description: 'Fail a test when another spelling gets through.' }),
    'require-installed': Flags.boolean({
      description: 'Fail, and do not skip, when a CLI is not installed.',
    }),
    binary: Flags.string({
      description: "Test this executable and not the adapter's. Needs one --adapter.",
      helpValue: '<path>',
      exclusive: ['release'],
    }),
    release: releaseFlag,
    shard: shardFlag,
    write: valueFlag('Derive tests from the setup, and save them in this new file.', '<file>'),
    format: formatFlag('markdown', 'junit'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Test);
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    warnOfProblems(registry);
    const only = flags.adapter && [...new Set(flags.adapter)].map((id) => registry.get(id).profile.id);
    const { write } = flags;
    requireOneAdapter(flags, only?.length, '--adapter', 'harn test --adapter <id>');
    if (write !== undefined && args.files?.length)
      throw new HarnError('usage', '--write derives tests from the setup, and takes no test file.', {
        hint: 'Leave out one of them.',
      });
    const adapters = await Promise.all(
      registry
        .list({ all: true })
        .map((adapter) => (only?.includes(adapter.profile.id) ? chooseBuild(adapter, flags) : adapter)),
    );

    const report = await runTests({
      cwd: process.cwd(),
      env: process.env,
      root: settings.root,
      files: args.files,
      adapters,
      only,
      grep: flags.grep === undefined ? undefined : toPattern(flags.grep),
      shard: flags.shard,
      user: flags.user,
      strict: flags.strict,
      requireInstalled: flags['require-installed'],
      write,
      onLeftOut: (name) => warn(`--write left out a test that holds a secret: ${name}`),
      signal: claimSignal(),
      onProgress(id, count) {
        if (isInteractive(process.stderr)) note(toned('dim', `Trying ${counted(count, 'test')} on ${id}…`));
      },
    });
    const text = async (): Promise<Line[]> =>
      writeReport(flags.format, (await import('../cli/render/test/document.js')).testViews(report));
    return { kind: 'test', report, ok: report.ok, text };
  }
}

function toPattern(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new HarnError('usage', `--grep: ${messageOf(error)}.`, {
      hint: 'Put a backslash before a symbol to match it as it is.',
    });
  }
}
