import { HarnError } from '../../base/errors/harn-error.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { openLab } from '../../lab/lab.js';
import { redirectOf } from '../../lab/model/redirect-of.js';
import { DEFAULT_TIMEOUT_MS } from '../../rehearse/rehearse.js';
import type { Redirect } from '../../sdk/index.js';
import { notInstalledMessage, probeBinary } from '../../turn/binary/binary.js';
import { inspectHost } from '../../turn/host.js';
import { type Capabilities, type CapabilityOptions, diffCapabilities } from './capabilities/capabilities.js';
import { turnChanges } from './changes/plain-turn.js';
import type { Findings } from './findings.js';
import type { OneShotOptions } from './one-shot/compare.js';
import { diffOneShot } from './one-shot/one-shot.js';
import { diffCommand } from './project/command.js';
import { runCommand, type UserCommand } from './project/command-run.js';
import { diffTests, type RunTests } from './project/tests.js';
import { reportOf } from './report.js';
import type { DiffReport } from './schemas.js';
import { onEach, type Pair, type Side } from './sides.js';

export const PARTS = ['capabilities', 'one-shot', 'project'] as const;

export interface DiffOptions extends CapabilityOptions, Omit<OneShotOptions, 'limit'> {
  /** Default: all, or with `dimensions` all but the one-shot mode. `tests` and `command` always run. */
  only?: readonly (typeof PARTS)[number][];
  tests?: RunTests;
  command?: UserCommand;
  onProject?(state: 'running' | 'done', check: string): void;
}

/** A user's script may hold many turns. */
const COMMAND_TIMEOUT_MS = 300_000;

/** Says what differs between two builds of one adapter's CLI, worst first. It stores nothing. */
export async function diffBuilds(builds: Pair<RegisteredAdapter>, options: DiffOptions): Promise<DiffReport> {
  const { env, signal, tests, command, only = options.dimensions ? ['capabilities'] : PARTS } = options;
  const redirect = redirectOf(builds.from);
  if (typeof redirect === 'string') throw cannotRehearse(builds.from, redirect);
  const sides = await onEach(async (side): Promise<DiffReport[Side]> => {
    const binary = await probeBinary(builds[side], env, { signal });
    if (binary.state === 'missing') throw cannotRehearse(builds[side], notInstalledMessage(builds[side]));
    const binaryVersion = binary.state === 'found' ? binary.version : undefined;
    return { binary: binary.path, binaryVersion, outcome: 'skipped' };
  });

  // The user's own checks go first, since a mistake in them should not cost two rehearsals.
  const limits = { timeoutMs: options.timeoutMs ?? COMMAND_TIMEOUT_MS };
  const watched = (check: string, findings: Promise<Findings>): Promise<Findings> => {
    options.onProject?.('running', check);
    return findings.finally(() => options.onProject?.('done', check));
  };
  const ofTests = tests ? await watched('your tests', diffTests(builds, tests)) : {};
  const ofCommand = command
    ? await watched(
        'your command',
        diffCommand(command.words, (side) =>
          runCommand(
            { ...builds[side], binary: sides[side].binary },
            sides[side].binaryVersion,
            command,
            limits,
          ),
        ),
      )
    : {};
  const skipped: Capabilities = {
    ...sides,
    lost: false,
    verdicts: [],
    appeared: [],
    vanished: [],
    notCompared: [],
  };
  const parts = [
    only.includes('capabilities') ? diffCapabilities(builds, options) : skipped,
    only.includes('one-shot') ? diffDefaults(builds, sides, redirect, options) : {},
  ] as const;
  // Each part cleans up after itself, so neither may be abandoned when the other fails.
  await Promise.allSettled(parts);
  const [capabilities, ofOneShot] = await Promise.all(parts);
  return reportOf(builds.from.profile.id, capabilities, { ofOneShot, ofTests, ofCommand });
}

/** The one-shot mode or, where the adapter describes none, what a plain turn sends. */
async function diffDefaults(
  builds: Pair<RegisteredAdapter>,
  sides: Pair<{ binary: string }>,
  redirect: Redirect,
  options: DiffOptions,
): Promise<Findings> {
  const { oneShot: mode, profile } = builds.from;
  const { env, signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  await using lab = await openLab({ env, signal });
  const shared = { redirect, lab, timeoutMs };
  if (!mode)
    return {
      changes: await turnChanges(await onEach(async (side) => ({ ...shared, adapter: builds[side] }))),
    };
  const missing = inspectHost(builds.from, lab.path, { PATH: env.PATH, HOME: lab.path })?.missing;
  const players = await onEach(async (side) => ({ ...shared, mode, missing, binary: sides[side].binary }));
  return await diffOneShot(profile.binary, players, options);
}

const cannotRehearse = ({ profile }: RegisteredAdapter, why: string): HarnError =>
  new HarnError('unsupported', `${profile.id} cannot be rehearsed. ${why}`, {
    hint: 'A diff runs both builds against a scripted model, so there can be none for this adapter.',
  });
