import { Flags, type Interfaces } from '@oclif/core';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import { learnSecrets } from '../../base/text/secret-sources.js';
import { toDimension } from '../../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { withRelease } from '../../catalog/releases/choose.js';
import { diffWithProgress } from '../../cli/diff-releases.js';
import { adapterIdArgument, repeatedFlag, requiredFlag, restArgument, timeoutFlag } from '../../cli/flags.js';
import { type Answer, HarnCommand } from '../../cli/harn-command.js';
import { note } from '../../cli/output/output.js';
import { loadRegistry } from '../../cli/plugins/load-registry.js';
import { installOptions } from '../../cli/release-flag.js';
import { renderBisect, watchBisect } from '../../cli/render/releases/bisect.js';
import { claimSignal } from '../../cli/signals.js';
import { bisect } from '../../compare/bisect/bisect.js';
import { type Check, commandCheck, dimensionCheck, testCheck } from '../../compare/bisect/checks.js';
import type { BisectReport } from '../../compare/bisect/schemas.js';
import { readScript } from '../../lab/mock/script-file.js';
import { offeredDimensions } from '../../rehearse/levels.js';
import type { Dimension } from '../../sdk/index.js';

const COMMAND_TIMEOUT_MS = 600_000;

export default class Bisect extends HarnCommand {
  static override summary = 'Find the first release of a CLI that broke something.';
  static override description =
    'Judges releases by dimensions, by test files or by your command, which gets each release first on PATH and in HARN_RELEASE (exit 0 is good, 125 is skip, and any other is bad). Checks both ends first and the boundary twice more, and then shows the diff of the two. Exits 1 if it cannot name one release.';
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
    script: Flags.string({
      description: 'Run the command against this scripted model, as "harn mock" does.',
      helpValue: '<file>',
      exclusive: ['dimension', 'test'],
    }),
    timeout: timeoutFlag('The deadline for the command (default 600000), or each rehearsed turn (60000).'),
    'no-diff': Flags.boolean({ description: 'Name the release, and leave out the diff.' }),
  };

  protected async answer(): Promise<Answer> {
    const { args, flags } = await this.parse(Bisect);
    await learnSecrets(['.'], process.env);
    const command = args.command?.length ? args.command : undefined;
    if ([flags.dimension, flags.test, command].filter(Boolean).length !== 1) {
      throw new HarnError(
        'usage',
        'Name one way to judge a release: --dimension, --test, or a command after --.',
        {
          hint: 'See: harn adapter bisect --help',
        },
      );
    }
    const settings = await this.settings();
    const registry = await loadRegistry(this.config, settings);
    const [adapter, adapters] = [registry.get(args.id), registry.list({ all: true })];
    const dimensions =
      flags.dimension && offeredDimensions(adapter, [...new Set(flags.dimension)].map(toDimension));
    const { stop, ...progress } = watchBisect();

    const shared = { cwd: process.cwd(), env: process.env, signal: claimSignal() };
    let check: Check;
    if (dimensions) check = dimensionCheck({ ...shared, ...progress, dimensions, timeoutMs: flags.timeout });
    else if (command) {
      const mock =
        flags.script === undefined ? undefined : { replies: await readScript(flags.script), adapters };
      check = commandCheck({ ...shared, command, mock, timeoutMs: flags.timeout ?? COMMAND_TIMEOUT_MS });
    } else check = testCheck({ ...shared, root: settings.root, files: flags.test, adapters });

    const { good, bad } = flags;
    const found = await bisect(adapter, { ...installOptions(), ...progress, good, bad, check }).finally(stop);
    const report = flags['no-diff'] ? found : await withDiff(found, adapter, dimensions, flags);
    return { kind: 'bisect', report, ok: report.outcome === 'found', text: () => renderBisect(report) };
  }
}

/** The search is the answer, so a diff that cannot be made does not take it away. */
async function withDiff(
  report: BisectReport,
  adapter: RegisteredAdapter,
  dimensions: Dimension[] | undefined,
  { timeout }: Interfaces.InferredFlags<typeof Bisect.flags>,
): Promise<BisectReport> {
  const [older, newer] = [report.lastGood, report.firstBad ?? report.candidates.at(-1)];
  if (!older || !newer) return report;
  note(`Diffing ${older} and ${newer}.`);
  try {
    const from = await withRelease(adapter, older, installOptions());
    const to = await withRelease(adapter, newer, installOptions());
    return {
      ...report,
      diff: await diffWithProgress({ from, to }, { dimensions, timeoutMs: dimensions && timeout }),
    };
  } catch (error) {
    claimSignal().throwIfAborted();
    return { ...report, diffProblem: messageOf(error) };
  }
}
