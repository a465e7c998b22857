import { Flags } from '@oclif/core';
import { HarnError } from '../../base/errors/harn-error.js';
import { learnSecrets } from '../../base/text/secret-sources.js';
import { toDimension } from '../../catalog/registry/dimensions.js';
import { withBuild } from '../../catalog/releases/choose.js';
import {
  adapterIdArgument,
  repeatedFlag,
  requiredFlag,
  restArgument,
  timeoutFlag,
  valueFlag,
} from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { projectCommand, projectTests } from '../../cli/project-checks.js';
import { installOptions } from '../../cli/release-flag.js';
import { diffDocument } from '../../cli/render/adapter/diff.js';
import { watchDiff } from '../../cli/render/adapter/diff-progress.js';
import { formatFlag, writeReport } from '../../cli/report/formats.js';
import { claimSignal } from '../../cli/signals.js';
import { diffBuilds, PARTS } from '../../compare/diff/diff.js';

export default class Diff extends HarnCommand {
  static override summary = 'Say what breaks, and what changes, between two builds of a CLI.';
  static override description =
    'Compares capabilities, the common uses of the one-shot mode, and what the model is sent. Add your own tests with --test, or your own command after --. A difference is shown only if it repeats. Needs no account and stores nothing. Exits 1 if something broke, or if nothing could be compared.';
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
    script: valueFlag(
      "The model's replies to your command. Default: one sentence for every prompt.",
      '<file>',
    ),
    only: Flags.option({
      description: 'Compare only this part. "project" is your tests and command, which always run.',
      options: PARTS,
    })(),
    dimension: repeatedFlag('Compare only this dimension.', '<name>'),
    timeout: timeoutFlag('The deadline for each turn. Default 60000, and 300000 for your command.'),
    verbose: Flags.boolean({ description: 'Also show changed prompts, descriptions and event fields.' }),
    format: formatFlag('markdown'),
  };

  protected async answer(): Promise<Answer> {
    const end = this.argv.includes('--') ? this.argv.indexOf('--') : this.argv.length;
    const words = this.argv.slice(end + 1);
    const { args, flags } = await this.parse(Diff, this.argv.slice(0, end));
    await learnSecrets(['.'], process.env);
    if (args.files?.length && !flags.test)
      throw usage(
        `Unexpected argument: ${args.files[0]}`,
        'Put --test before a test file, and -- before a command.',
      );
    if (flags.script !== undefined && words.length === 0)
      throw usage('--script needs a command to answer.', 'For example: --script model.yaml -- ./review.sh');
    if (flags.only === 'project' && !flags.test && words.length === 0)
      throw usage('--only project leaves nothing to compare.', 'Add --test, or a command after --.');
    if (flags.dimension && flags.only && flags.only !== 'capabilities')
      throw usage(
        `--dimension names a capability, which --only ${flags.only} leaves out.`,
        'Leave out one of them.',
      );
    const dimensions = flags.dimension && [...new Set(flags.dimension)].map(toDimension);

    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    const adapter = registry.get(args.id);
    const project = { root: settings.root, adapters: registry.list({ all: true }) };
    const command =
      words.length > 0 ? await projectCommand(project, adapter.profile.id, words, flags.script) : undefined;
    const builds = {
      from: await withBuild(adapter, flags.from, installOptions()),
      to: await withBuild(adapter, flags.to, installOptions()),
    };

    const { stop, ...progress } = watchDiff();
    const report = await diffBuilds(builds, {
      ...progress,
      env: process.env,
      dimensions,
      only: flags.only && [flags.only],
      tests: flags.test ? projectTests(project, args.files) : undefined,
      command,
      timeoutMs: flags.timeout,
      signal: claimSignal(),
    }).finally(stop);
    const view = { verbose: flags.verbose, paths: flags.verbose && flags.format !== 'markdown' };
    const views = { document: () => diffDocument(report, view) };
    return { kind: 'diff', report, ok: report.ok, text: () => writeReport(flags.format, views) };
  }
}

const usage = (message: string, hint: string): HarnError => new HarnError('usage', message, { hint });
