import { Flags } from '@oclif/core';
import { HarnError } from '../../base/errors/harn-error.js';
import { toDimensions } from '../../catalog/registry/dimensions.js';
import { withBuild } from '../../catalog/releases/choose.js';
import { compareContext } from '../../cli/compare-context.js';
import {
  adapterIdArgument,
  repeatedFlag,
  requiredFlag,
  restArgument,
  timeoutFlag,
  valueFlag,
} from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { installOptions } from '../../cli/release-flag.js';
import { diffDocument } from '../../cli/render/adapter/diff.js';
import { formatFlag, writeReport } from '../../cli/report/formats.js';
import { auditCheck } from '../../compare/checks/audit.js';
import { commandCheck } from '../../compare/checks/command.js';
import { testCheck } from '../../compare/checks/tests.js';
import { diffBuilds, PARTS } from '../../compare/diff/diff.js';

/** A user's script may hold many turns. */
const COMMAND_TIMEOUT_MS = 300_000;

export default class Diff extends HarnCommand {
  static override summary = 'Say what breaks, and what changes, between two builds of a CLI.';
  static override description =
    "Compares capabilities, the common uses of the one-shot mode, and what the model is sent. Add your own tests with --test, or your own command after --. A difference is shown only if it repeats. Needs no account, and writes only to harn's cache. Exits 1 if something broke, or if nothing could be compared.";
  static override examples = [
    '<%= config.bin %> adapter diff <id> --from 1.2.0 --to latest',
    '<%= config.bin %> adapter diff <id> --from old/bin/agent --to new/bin/agent --test',
    '<%= config.bin %> adapter diff <id> --from 1.2.0 --to 1.3.0 --script model.yaml -- ./review.sh',
  ];
  static override args = {
    id: adapterIdArgument,
    files: restArgument('With --test: the test files. Default: as for "harn test".'),
  };
  static override flags = {
    from: requiredFlag('The earlier version, tag or executable.', '<build>'),
    to: requiredFlag('The later version, tag or executable.', '<build>'),
    test: Flags.boolean({ description: "Also run the project's tests on both builds." }),
    audit: Flags.boolean({
      description: 'Also audit the project on both builds. A harm that got worse is a breakage.',
    }),
    script: valueFlag(
      "The model's replies to your command. Default: one sentence for every prompt.",
      '<file>',
    ),
    only: Flags.option({
      description: 'Compare only this part. "project" is your tests, audit and command, which always run.',
      options: PARTS,
    })(),
    dimension: repeatedFlag('Compare only this dimension.', '<name>'),
    timeout: timeoutFlag('The deadline for each turn. Default 1m, and 5m for your command.'),
    verbose: Flags.boolean({ description: 'Also show changed prompts, descriptions and event fields.' }),
    format: formatFlag('markdown'),
  };

  protected async answer(): Promise<Answer> {
    const end = this.argv.includes('--') ? this.argv.indexOf('--') : this.argv.length;
    const words = this.argv.slice(end + 1);
    const { args, flags } = await this.parse(Diff, this.argv.slice(0, end));
    if (args.files?.length && !flags.test)
      throw usage(
        `Unexpected argument: ${args.files[0]}`,
        'Put --test before a test file, and -- before a command.',
      );
    if (flags.script !== undefined && words.length === 0)
      throw usage('--script needs a command to answer.', 'For example: --script model.yaml -- ./review.sh');
    if (flags.only === 'project' && !flags.test && !flags.audit && words.length === 0)
      throw usage('--only project leaves nothing to compare.', 'Add --test, --audit, or a command after --.');
    if (flags.dimension && flags.only && flags.only !== 'capabilities')
      throw usage(
        `--dimension names a capability, which --only ${flags.only} leaves out.`,
        'Leave out one of them.',
      );
    const dimensions = toDimensions(flags.dimension);

    const { adapter, project, diff } = await compareContext(this.config, await this.settings(), args.id);
    const command = { command: words, script: flags.script, timeoutMs: flags.timeout ?? COMMAND_TIMEOUT_MS };
    const checks = [
      ...(flags.test ? [testCheck(project, args.files)] : []),
      ...(flags.audit ? [auditCheck(project)] : []),
      ...(words.length > 0 ? [await commandCheck(project, command)] : []),
    ];
    const builds = {
      from: await withBuild(adapter, flags.from, installOptions()),
      to: await withBuild(adapter, flags.to, installOptions()),
    };
    const options = {
      ...diff,
      dimensions,
      only: flags.only && [flags.only],
      checks,
      timeoutMs: flags.timeout,
    };
    const report = await diffBuilds(builds, options).finally(diff.stop);
    const view = { verbose: flags.verbose, paths: flags.verbose && flags.format !== 'markdown' };
    const views = { document: () => diffDocument(report, view) };
    return { kind: 'diff', report, ok: report.ok, text: () => writeReport(flags.format, views) };
  }
}

const usage = (message: string, hint: string): HarnError => new HarnError('usage', message, { hint });
