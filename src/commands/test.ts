import { Flags } from '@oclif/core';
import { HarnError, messageOf } from '../base/errors/harn-error.js';
import { counted } from '../base/text/counted.js';
import { restArgument, shardFlag, valueFlag } from '../cli/flags.js';
import { guardrailFlags, guardrailOptions } from '../cli/guardrail-flags.js';
import { type Answer, HarnCommand } from '../cli/harn-command.js';
import { isInteractive, type Line, toned } from '../cli/output/lines.js';
import { note, warn } from '../cli/output/output.js';
import { loadRegistry } from '../cli/plugins/load-registry.js';
import { formatFlag, writeReport } from '../cli/report/formats.js';
import { runTests } from '../guardrails/run.js';

export default class Test extends HarnCommand {
  static override summary =
    "Prove the project's rules, hooks, MCP servers and instructions on the real CLIs.";
  static override description =
    'A scripted model tries things in a throwaway copy of the project, and harn reports what the CLI did. It needs no account, and no command of a "run" test ever executes. Tests are derived from the setup, and read from test files. Exits 1 on a failed or inconclusive test, a leak with nobody asked or a notice, and 2 if nothing could be tried.';
  static override examples = [
    '<%= config.bin %> test',
    '<%= config.bin %> test --write guardrails.harn.yaml',
    '<%= config.bin %> test guardrails.harn.yaml --strict --format junit > guardrails.xml',
  ];
  static override args = { files: restArgument('Test files. Default: every *.harn.yaml under the root.') };
  static override flags = {
    ...guardrailFlags,
    grep: valueFlag('Run only the tests whose name matches.', '<regexp>'),
    strict: Flags.boolean({ description: 'Fail on every leak, also one that needs an approval.' }),
    derive: Flags.boolean({
      description: 'Derive tests from the setup, beside those of test files.',
      default: true,
      allowNo: true,
    }),
    shard: shardFlag,
    write: valueFlag('Derive tests from the setup, and save them in this new file.', '<file>'),
    format: formatFlag('markdown', 'junit', 'sarif', 'html'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Test);
    const settings = await this.settings();
    const { write } = flags;
    if (write !== undefined && args.files?.length)
      throw new HarnError('usage', '--write derives tests from the setup, and takes no test file.', {
        hint: 'Leave out one of them.',
      });
    const report = await runTests({
      ...(await guardrailOptions('test', flags, settings, await loadRegistry(this.config, settings))),
      files: args.files,
      derive: flags.derive ? undefined : 'never',
      grep: flags.grep === undefined ? undefined : toPattern(flags.grep),
      shard: flags.shard,
      strict: flags.strict,
      write,
      onLeftOut: (name) => warn(`--write left out a test that holds a secret: ${name}`),
      onProgress(id, count) {
        if (isInteractive(process.stderr)) note(toned('dim', `Trying ${counted(count, 'test')} on ${id}…`));
      },
    });
    const text = async (): Promise<Line[]> =>
      writeReport(
        flags.format,
        (await import('../cli/render/test/document.js')).testViews(report, flags.verbose),
      );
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
