import { Flags } from '@oclif/core';
import { HarnError } from '../../base/errors/harn-error.js';
import { toDimensions } from '../../catalog/registry/dimensions.js';
import { compareContext } from '../../cli/compare-context.js';
import {
  adapterIdArgument,
  notWith,
  repeatedFlag,
  requiredFlag,
  restArgument,
  timeoutFlag,
} from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { installOptions } from '../../cli/release-flag.js';
import { renderBisect, watchBisect } from '../../cli/render/releases/bisect.js';
import { bisect } from '../../compare/bisect/bisect.js';
import { auditCheck } from '../../compare/checks/audit.js';
import type { Check } from '../../compare/checks/check.js';
import { commandCheck, liveCommandCheck } from '../../compare/checks/command.js';
import { dimensionCheck, offeredDimensions } from '../../compare/checks/dimensions.js';
import { testCheck } from '../../compare/checks/tests.js';

const COMMAND_TIMEOUT_MS = 600_000;

export default class Bisect extends HarnCommand {
  static override summary = 'Find the first release of a CLI that broke something.';
  static override description =
    'Judges releases by dimensions, by test files, by an audit or by your command, which gets each release first on PATH and in HARN_RELEASE (exit 0 is good, 125 is skip, and any other is bad). Checks both ends first and the boundary twice more, and then shows the diff of the two. Exits 1 if it cannot name one release.';
  static override examples = [
    '<%= config.bin %> adapter bisect <id> --good 1.2.0 --bad latest --dimension resume',
    '<%= config.bin %> adapter bisect <id> --good 1.2.0 --bad 1.9.0 --test guardrails.harn.yaml',
    '<%= config.bin %> adapter bisect <id> --good 1.2.0 --bad 1.9.0 --script model.yaml -- ./review.sh',
  ];
  static override args = {
    id: adapterIdArgument,
    command: restArgument('The program and its arguments, after --.'),
  };
  static override flags = {
    good: requiredFlag('A version or tag that works.', '<version>'),
    bad: requiredFlag('A later one that does not.', '<version>'),
    dimension: repeatedFlag('Judge by a rehearsal of this dimension.', '<name>'),
    test: repeatedFlag('Judge by this file, or folder, of "harn test".', '<file>'),
    audit: Flags.boolean({
      description: 'Judge by an audit: bad if a harm is worse than on the good release.',
    }),
    script: Flags.string({
      description: 'Run the command against this scripted model, as "harn mock" does.',
      helpValue: '<file>',
      relationships: notWith('dimension', 'test', 'audit'),
    }),
    timeout: timeoutFlag('The deadline for the command (default 10m), or each rehearsed turn (1m).'),
    'no-diff': Flags.boolean({ description: 'Name the release, and leave out the diff.' }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Bisect);
    const command = args.command?.length ? args.command : undefined;
    if ([flags.dimension, flags.test, flags.audit, command].filter(Boolean).length !== 1) {
      const message = 'Name one way to judge a release: --dimension, --test, --audit, or a command after --.';
      throw new HarnError('usage', message, { hint: 'See: harn adapter bisect --help' });
    }
    const { adapter, project, diff } = await compareContext(this.config, await this.settings(), args.id);
    const { good, bad, script, timeout } = flags;
    const dimensions = flags.dimension && offeredDimensions(adapter, toDimensions(flags.dimension));
    const rehearsed = dimensions && { dimensions, timeoutMs: timeout };
    const { stop, ...progress } = watchBisect();

    let check: Check;
    if (rehearsed) check = dimensionCheck({ ...installOptions(), ...progress, ...rehearsed });
    else if (command) {
      const user = { command, script, timeoutMs: timeout ?? COMMAND_TIMEOUT_MS };
      check = script === undefined ? liveCommandCheck(project, user) : await commandCheck(project, user);
    } else check = flags.audit ? auditCheck(project) : testCheck(project, flags.test);

    const choice = { good, bad, check, diff: flags['no-diff'] ? undefined : { ...diff, ...rehearsed } };
    const report = await bisect(adapter, { ...installOptions(), ...progress, ...choice })
      .finally(stop)
      .finally(diff.stop);
    return { kind: 'bisect', report, ok: report.outcome === 'found', text: () => renderBisect(report) };
  }
}
