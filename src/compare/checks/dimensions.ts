import * as z from 'zod';
import { HarnError } from '../../base/errors/harn-error.js';
import { levelOf } from '../../catalog/records/observation.js';
import { claimedDimensions, claimOf } from '../../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { openLab } from '../../lab/lab.js';
import { redirectOf } from '../../lab/model/redirect-of.js';
import { type RehearseOptions, rehearseOne, type SharedLab, scenarioLimit } from '../../rehearse/rehearse.js';
import { DIMENSIONS, type Dimension } from '../../sdk/dimensions.js';
import type { Redirect } from '../../sdk/index.js';
import { bad, type Check, GOOD, skip } from './check.js';
import { traitSchema, traitsOf } from './shapes.js';

/** How far a dimension worked. Without `observed`, the note says why nothing was seen. */
const seenSchema = z.object({
  observed: z.string().optional(),
  note: z.string().optional(),
  /** This machine lacks something that the scenario needs, so no build could show it here. */
  skipped: z.boolean().optional(),
});

/** What one rehearsal of one build showed. */
export const sampleSchema = z.object({
  /** Why not even a plain turn ran. */
  problem: z.string().optional(),
  seen: z.record(z.string(), seenSchema),
  /** Each with the names of the scenarios that showed it. */
  traits: z.array(traitSchema.extend({ scenarios: z.array(z.string()) })),
});

export type Sample = z.infer<typeof sampleSchema>;
export type SeenTrait = Sample['traits'][number];
export type SampleOptions = Omit<RehearseOptions, 'root' | 'onOutput'> & Partial<SharedLab>;

/** Vendor output is unbounded, so what is kept of it cannot be. */
const MAX_TRAITS = 50_000;

/** The level of a dimension whose scenario could not run to its end. */
export const UNAVAILABLE = 'unavailable';

const RANKS = [UNAVAILABLE, 'unsupported', 'partial', 'supported'];

export const isBelow = (level: string, other: string): boolean => RANKS.indexOf(level) < RANKS.indexOf(other);

/** Whether a level is less than a claim promises. Where nothing is promised, only `unsupported` falls short. */
export const fallsShort = (level: string, claim: string): boolean =>
  level === 'unsupported' || isBelow(level, claim);

/** Rehearses one build, and writes no record. What it sees is laid over an `earlier` sample. */
export async function sampleBuild(
  adapter: RegisteredAdapter,
  options: SampleOptions,
  earlier?: Sample,
): Promise<Sample> {
  const traits = new Map(earlier?.traits.map((trait) => [trait.key, trait]));
  const onOutput: RehearseOptions['onOutput'] = (message, scenario) => {
    for (const trait of traitsOf(message)) {
      if (!traits.has(trait.key) && traits.size < MAX_TRAITS)
        traits.set(trait.key, { ...trait, scenarios: [] });
      const scenarios = traits.get(trait.key)?.scenarios;
      if (!scenarios?.includes(scenario)) scenarios?.push(scenario);
    }
  };
  const { env, signal, limit = scenarioLimit() } = options;
  const lab = options.lab ?? (await openLab({ env, signal }));
  await using _own = options.lab ? undefined : lab;
  const { summary, results } = await rehearseOne(adapter, { ...options, lab, limit, onOutput });
  if (summary.outcome === 'skipped') throw cannotRehearse(adapter, summary.note);
  if (!results) return { problem: summary.note ?? 'It failed.', seen: {}, traits: [] };
  const seen = { ...earlier?.seen };
  for (const name of DIMENSIONS) {
    const [observation, why] = [results.observations[name], results.inconclusive[name]];
    const observed = observation && levelOf(observation, claimOf(adapter.profile, name));
    if (observation) seen[name] = { observed, note: observation.note, skipped: !observed };
    else if (why !== undefined) seen[name] = { note: why };
  }
  return { seen, traits: [...traits.values()] };
}

/** The dimensions that did less than is claimed, or whose scenario could not tell. */
export function shortfallsOf({ profile }: RegisteredAdapter, { seen }: Sample): Dimension[] {
  return DIMENSIONS.filter((name) => {
    const [row, claim] = [seen[name], claimOf(profile, name)];
    return row && !row.skipped && claim !== 'unsupported' && fallsShort(row.observed ?? 'unsupported', claim);
  });
}

/** The good end has shown that the scenarios run, so one that no longer does is a loss, as it is in a diff. */
export const dimensionCheck = (options: SampleOptions): Check => ({
  async judge({ adapter }) {
    const sample = await sampleBuild(adapter, options);
    const { problem, seen } = sample;
    if (problem) return bad(problem);
    const [failed] = shortfallsOf(adapter, sample);
    if (failed)
      return bad(`${failed} is ${seen[failed]?.observed ?? 'inconclusive'}. ${seen[failed]?.note ?? ''}`);
    const untried = DIMENSIONS.find((name) => seen[name]?.skipped);
    return untried ? skip(`${untried} cannot be tried here. ${seen[untried]?.note ?? ''}`) : GOOD;
  },
});

export const cannotRehearse = ({ profile }: RegisteredAdapter, why = ''): HarnError =>
  new HarnError('unsupported', `${profile.id} cannot be rehearsed. ${why}`, {
    hint: 'Builds are compared against a scripted model, so that cannot be done for this adapter.',
  });

export function requireRedirect(adapter: RegisteredAdapter): Redirect {
  const redirect = redirectOf(adapter);
  if (typeof redirect === 'string') throw cannotRehearse(adapter, redirect);
  return redirect;
}

/** The named dimensions, or else all. One that the adapter does not offer would fail on every release. */
export function offeredDimensions(adapter: RegisteredAdapter, named?: readonly Dimension[]): Dimension[] {
  const { profile } = adapter;
  requireRedirect(adapter);
  const isOffered = (name: Dimension): boolean =>
    !profile.notApplicable?.[name] && claimOf(profile, name) !== 'unsupported';
  const refused = named?.find((name) => !isOffered(name));
  if (!refused) return [...(named ?? claimedDimensions(profile))].filter(isOffered);
  const message = `The adapter ${profile.id} does not offer ${refused}, so no release can show it.`;
  throw new HarnError('usage', message, { hint: `See: harn adapter show ${profile.id}` });
}
