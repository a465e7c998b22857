import { settleAll } from '../../base/settle.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { openLab } from '../../lab/lab.js';
import { DEFAULT_TIMEOUT_MS } from '../../rehearse/rehearse.js';
import { notInstalledMessage, probeBinary } from '../../turn/binary/binary.js';
import { assumedBy, type ProjectCheck } from '../checks/check.js';
import { cannotRehearse, requireRedirect } from '../checks/dimensions.js';
import { openMemory } from '../memory.js';
import { onEach, type Pair, type Side } from '../sides.js';
import { type CapabilityOptions, diffCapabilities } from './capabilities/capabilities.js';
import type { OneShotOptions } from './one-shot/compare.js';
import { diffOneShot, diffPlainTurn } from './one-shot/one-shot.js';
import { openRecall } from './recall.js';
import type { DiffReport, Findings } from './schemas.js';

export const PARTS = ['capabilities', 'one-shot', 'project'] as const;

export interface DiffOptions extends CapabilityOptions, Pick<OneShotOptions, 'onUse'> {
  harnVersion: string;
  /** Default: all, or with `dimensions` all but the one-shot mode. `checks` always run. */
  only?: readonly (typeof PARTS)[number][];
  checks?: readonly ProjectCheck[];
  onProject?(state: 'running' | 'done', check: string): void;
}

/** Says what differs between two builds of one adapter's CLI, worst first. It writes only to harn's cache. */
export async function diffBuilds(
  adapters: Pair<RegisteredAdapter>,
  options: DiffOptions,
): Promise<DiffReport> {
  const { env, signal, checks = [], timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { only = options.dimensions ? ['capabilities'] : PARTS } = options;
  const { profile, oneShot: mode } = adapters.from;
  const redirect = requireRedirect(adapters.from);
  const sides = await onEach(async (side): Promise<DiffReport[Side]> => {
    const binary = await probeBinary(adapters[side], env, { signal });
    if (binary.state === 'missing') throw cannotRehearse(adapters[side], notInstalledMessage(adapters[side]));
    const binaryVersion = binary.state === 'found' ? binary.version : undefined;
    return { binary: binary.path, binaryVersion, outcome: 'skipped' };
  });
  const builds = await onEach(async (side) => ({
    adapter: { ...adapters[side], binary: sides[side].binary },
    version: sides[side].binaryVersion,
  }));

  // The user's own checks go first, since a mistake in them should not cost two rehearsals.
  const ofProject: Findings[] = [];
  for (const { name, compare } of checks) {
    options.onProject?.('running', name);
    ofProject.push(await compare(builds).finally(() => options.onProject?.('done', name)));
  }

  await using lab = await openLab({ env, signal });
  const memory = openMemory('diff', adapters.from, lab, options);
  const recall = await openRecall(memory, sides);
  const targets = await onEach(async (side) => ({
    ...sides[side],
    ...builds[side],
    redirect,
    lab,
    timeoutMs,
  }));
  const diffDefaults = async (): Promise<Findings> => {
    if (!mode) return diffPlainTurn(targets);
    const inMode = await onEach(async (side) => ({ ...targets[side], mode }));
    return diffOneShot(profile.binary, inMode, { ...options, recall, missing: memory.missing });
  };
  const ofHarn = await settleAll([
    only.includes('capabilities') ? diffCapabilities(builds, recall, { ...options, lab }) : {},
    only.includes('one-shot') ? diffDefaults() : {},
  ]);

  return { ...reportOf(profile.id, sides, [...ofHarn, ...ofProject]), assumed: assumedBy(checks) };
}

/** Puts the parts of a diff together, in their order. */
export function reportOf(
  adapter: string,
  sides: Pick<DiffReport, Side>,
  parts: readonly Findings[],
): DiffReport {
  const { compared: _, ...fields }: Findings = Object.assign({}, ...parts);
  const broken = parts.flatMap((part) => part.broken ?? []);
  return {
    generatedAt: new Date().toISOString(),
    adapter,
    ...sides,
    ok: parts.some(({ compared }) => compared) && broken.length === 0,
    ...{ lost: false, verdicts: [], appeared: [], vanished: [], notCompared: [] },
    ...fields,
    broken,
    changes: parts.flatMap((part) => part.changes ?? []),
  };
}
