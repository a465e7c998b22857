import { Args, Flags } from '@oclif/core';
import { repeatedFlag, shardFlag } from '../cli/flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import { isInteractive, type Line, toned } from '../cli/output/lines.js';
import { note, warn } from '../cli/output/output.js';
import { loadRegistry } from '../cli/plugins/load-registry.js';
import { chooseRelease, releaseFlag } from '../cli/release-flag.js';
import { formatFlag, writeReport } from '../cli/report/formats.js';
import { claimSignal } from '../cli/signals.js';
import { HarnError, messageOf } from '../errors/harn-error.js';
import { runTests } from '../guardrails/run.js';
import { withBinary } from '../turn/binary/binary.js';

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
  static override args = {
    files: Args.string({
      description: 'Test files. Default: every *.harn.yaml under the root.',
      multiple: true,
      ignoreStdin: true,
    }),
  };
  static override flags = {
    adapter: repeatedFlag('Test only this adapter.', '<id>'),
    grep: Flags.string({ description: 'Run only the tests whose name matches.', helpValue: '<regexp>' }),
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
    write: Flags.string({
      description: 'Derive tests from the setup, and save them in this new file.',
      helpValue: '<file>',
    }),
    format: formatFlag('markdown', 'junit'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Test);
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    for (const { plugin, message } of registry.problems)
      warn(`The plugin ${plugin} has a problem: ${message}`);
    const only = flags.adapter && [...new Set(flags.adapter)].map((id) => registry.get(id).profile.id);
    const { binary, release, write } = flags;
    if ((binary ?? release) !== undefined && only?.length !== 1) {
      const [flag, value] = binary === undefined ? ['--release', '<version>'] : ['--binary', '<path>'];
      throw new HarnError('usage', `${flag} needs exactly one --adapter.`, {
        hint: `For example: harn test --adapter <id> ${flag} ${value}`,
      });
    }
    if (write !== undefined && args.files?.length)
      throw new HarnError('usage', '--write derives tests from the setup, and takes no test file.', {
        hint: 'Leave out one of them.',
      });
    const adapters = await Promise.all(
      registry.list({ all: true }).map((adapter) => {
        if (!only?.includes(adapter.profile.id)) return adapter;
        return binary === undefined
          ? chooseRelease(adapter, release)
          : withBinary(adapter, binary, process.env);
      }),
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
        if (isInteractive(process.stderr))
          note(toned('dim', `Trying ${count} test${count === 1 ? '' : 's'} on ${id}…`));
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
