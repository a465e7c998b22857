import { resolve } from 'node:path';
import { replaceFile } from '../../base/store/state.js';
import { adapterIdArgument, timeoutFlag, valueFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { warn } from '../../cli/output/output.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { claimSignal } from '../../cli/signals.js';
import { formatFixture, recordFixture } from '../../rehearse/record.js';
import { withBinary } from '../../turn/binary/binary.js';

export default class RecordFixture extends HarnCommand {
  static override summary = "Record an adapter's fixture from its real CLI.";
  static override description =
    "Runs one turn against a scripted model, so it needs no account and spends no tokens, and prints it without this machine's paths and name. Exits 1 if the adapter does not yet understand the output, which is then printed all the same.";
  static override examples = [
    '<%= config.bin %> adapter record <id>',
    '<%= config.bin %> adapter record <id> --output fixture.json',
  ];
  static override args = { id: adapterIdArgument };
  static override flags = {
    output: valueFlag(
      'Replace this file, if the recording is good. With ">", a shell empties it before the plugin loads.',
      '<file>',
    ),
    binary: valueFlag("Record this executable and not the adapter's.", '<path>'),
    timeout: timeoutFlag('The deadline for the turn. Default 1m.'),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(RecordFixture);
    const { env } = process;
    const named = (await loadRegistry(this.config, await this.settings())).get(args.id);
    const adapter = flags.binary === undefined ? named : withBinary(named, flags.binary, env);
    const { fixture, problem } = await recordFixture(adapter, {
      env,
      timeoutMs: flags.timeout,
      signal: claimSignal(),
    });

    const path = flags.output === undefined || problem ? undefined : resolve(flags.output);
    if (path) await replaceFile(path, `${formatFixture(fixture)}\n`);
    if (problem) warn(`${problem}${flags.output === undefined ? '' : ' No file was written.'}`);
    return {
      kind: 'recording',
      report: { adapter: args.id, fixture, path, problem },
      ok: !problem,
      text: () => [
        path ? `Recorded ${args.id} ${fixture.vendorVersion} in ${flags.output}` : formatFixture(fixture),
      ],
    };
  }
}
