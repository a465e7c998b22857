import { resolve } from 'node:path';
import { Flags } from '@oclif/core';
import { MOCK_FLAGS_VARIABLE } from '../base/config/mock-marker.js';
import { HarnError } from '../base/errors/harn-error.js';
import { learnSecrets } from '../base/text/secret-sources.js';
import { shellWord } from '../base/text/shell-word.js';
import { selectAdapters } from '../catalog/registry/registry.js';
import { notWith, repeatedFlag, restArgument, valueFlag } from '../cli/flags.js';
import { type Answer, HarnCommand, wantsJson } from '../cli/harn-command.js';
import { note, warn } from '../cli/output/output.js';
import { loadRegistry } from '../cli/plugins/load-registry.js';
import { chooseRelease, releaseFlag, requireOneAdapter } from '../cli/release-flag.js';
import { renderMock } from '../cli/render/mock.js';
import { claimSignal } from '../cli/signals.js';
import { mockInForeground } from '../lab/mock/foreground.js';
import { readScript } from '../lab/mock/script-file.js';
import { faultsOf } from '../lab/mock/start.js';
import { findProgram } from '../turn/binary/find-program.js';

export default class Mock extends HarnCommand {
  static override summary = 'Run your own automation against a scripted model, with no account.';
  static override description =
    "The vendor CLIs that the command starts are real, and the script's steps really happen. Real keys are withheld. Exits with the command's code, but 1 if a step did not happen, a prompt matched no reply, or no request came.";
  static override examples = [
    '<%= config.bin %> mock --script model.yaml -- ./review.sh',
    '<%= config.bin %> mock --script model.yaml --requests seen.jsonl -- node bot.js',
    '<%= config.bin %> mock --import conversation.jsonl > model.yaml',
  ];
  static override args = {
    command: restArgument('The program and its arguments, after --.'),
  };
  static override flags = {
    script: valueFlag("The model's replies, in YAML.", '<file>'),
    import: Flags.string({
      description: 'Run nothing, and print the script that replays a conversation that a CLI stored.',
      helpValue: '<file>',
      relationships: notWith('script', 'requests', 'adapter', 'release', 'trust', 'user'),
    }),
    requests: valueFlag('Save what the model received, as JSON Lines.', '<file>'),
    adapter: repeatedFlag('Let only this CLI start. Default: all that can be redirected.', '<id>'),
    release: releaseFlag,
    trust: Flags.boolean({
      description: 'Have the CLIs trust this folder. Default: as your own do.',
    }),
    user: Flags.boolean({ description: 'Also use your own vendor settings, never your credentials.' }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Mock);
    await learnSecrets(['.'], process.env);
    const command = args.command ?? [];
    if (flags.import !== undefined) {
      if (command.length > 0) throw new HarnError('usage', '--import runs nothing, so it takes no command.');
      const adapters = (await loadRegistry(this.config, await this.settings())).list({ all: true });
      return (await import('../cli/mock-import.js')).answerImport(flags.import, adapters);
    }
    if (!command[0] || flags.script === undefined) {
      throw new HarnError('usage', `No ${flags.script === undefined ? '--script' : 'command'} was given.`, {
        hint: 'For example: harn mock --script model.yaml -- ./review.sh',
      });
    }
    requireOneAdapter(
      flags,
      flags.adapter?.length,
      '--adapter',
      'harn mock --adapter <id>',
      ' --script model.yaml -- ./review.sh',
    );
    const replies = await readScript(flags.script);
    const registry = await loadRegistry(this.config, await this.settings());
    for (const { plugin, message } of registry.problems)
      warn(`The plugin ${plugin} did not load, so its CLI is not redirected: ${message}`);
    const all = registry.list({ all: true });
    const adapters = flags.adapter ? selectAdapters(registry, flags.adapter) : all;
    for (const { profile, redirect } of flags.user ? adapters : []) {
      if (redirect && !redirect.userSettings && findProgram(profile.binary, process.env))
        warn(`${profile.id} runs without your settings: its adapter does not describe them.`);
    }

    const again = [
      ...['--script', resolve(flags.script)],
      ...(flags.adapter ?? []).flatMap((id) => ['--adapter', id]),
      ...(flags.release ? ['--release', flags.release] : []),
      ...(flags.trust ? ['--trust'] : []),
      ...(flags.user ? ['--user'] : []),
    ];
    // The command gets each signal, and decides when to end.
    claimSignal();
    const report = await mockInForeground({
      command,
      replies,
      adapters: await Promise.all(adapters.map((adapter) => chooseRelease(adapter, flags.release))),
      others: all.filter((adapter) => !adapters.includes(adapter)),
      env: { ...process.env, [MOCK_FLAGS_VARIABLE]: again.map(shellWord).join(' ') },
      trust: flags.trust,
      user: flags.user,
      requestsFile: flags.requests,
      stdoutToStderr: wantsJson(this.argv),
    });
    // Stdout is the command's own, so the summary goes to stderr.
    if (!wantsJson(this.argv)) note(...renderMock(report));
    const exitCode = faultsOf(report, report.requests).length > 0 ? 1 : report.exitCode;
    return { kind: 'mock', report, exitCode, text: () => [] };
  }
}
