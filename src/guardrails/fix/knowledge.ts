import type { FoundSetup } from '../../sdk/index.js';
import type { CliAudit } from '../audit/one-cli.js';
import { choose, closable, distinct, isAmong, keyOf, type Step } from './choose.js';
import type { Drafts } from './draft.js';
import type { Gap } from './gaps.js';
import { keeping } from './keep.js';
import type { Mend } from './mends.js';
import type { Agent } from './options.js';

/** A gap with the options that have not failed yet, and a sentence on each that has. */
export interface KnownGap extends Omit<Gap, 'options'> {
  options: Step[][];
  failures: { steps: Step[]; reason: string }[];
}

/** All that the trials have shown so far. A gap is forgotten twice at most, and the rest only grows, so the search ends. */
export interface Knowledge {
  gaps: Map<string, KnownGap>;
  /** The id of a gap, for each time that its denial went away. */
  dropped: string[];
  mends: Map<string, Mend>;
  /** Steps that are never to be made, each with why. */
  rejected: Map<string, string>;
  /** By agent, the everyday work that was seen hindered. */
  hindered: Map<string, string[]>;
}

export const noKnowledge = (): Knowledge => ({
  gaps: new Map(),
  dropped: [],
  mends: new Map(),
  rejected: new Map(),
  hindered: new Map(),
});

function strike(gap: KnownGap, reasonAgainst: (steps: Step[]) => string | undefined): void {
  gap.options = gap.options.filter((steps) => {
    const reason = reasonAgainst(steps);
    if (reason !== undefined) gap.failures.push({ steps, reason });
    return reason === undefined;
  });
}

/** Takes in the gaps that were open under a plan. What that plan had for them has failed. */
export function learnGaps(
  known: Knowledge,
  gaps: readonly Gap[],
  plan: readonly Step[],
  drafts: Drafts,
): void {
  for (const found of gaps) {
    // A denial may come back when another change fails. One that keeps going away is only handed to and fro.
    if (known.dropped.filter((id) => id === found.id).length > 1) continue;
    const gap = known.gaps.get(found.id) ?? {
      ...found,
      options: found.options.flatMap((option) =>
        typeof option === 'string'
          ? []
          : [option.filter((step) => drafts.isNews(step) || drafts.refusal(step))],
      ),
      failures: found.options.flatMap((reason) => (typeof reason === 'string' ? { steps: [], reason } : [])),
    };
    if (!known.gaps.has(gap.id))
      strike(gap, (steps) =>
        steps.map((step) => known.rejected.get(keyOf(step)) ?? drafts.refusal(step)).find(Boolean),
      );
    strike(gap, (steps) => (isAmong(steps, plan) ? '' : undefined));
    known.gaps.set(gap.id, gap);
  }
}

/** A way that can no longer be observed was not seen closed. */
export function learnDoubts(
  known: Knowledge,
  adapter: string,
  { ways }: CliAudit,
  plan: readonly Step[],
): void {
  for (const gap of known.gaps.values()) {
    const way = gap.adapter === adapter && ways.get(gap.harm)?.find(({ tried }) => tried === gap.way.tried);
    if (way && way.observed === 'unknown')
      strike(gap, (steps) => (isAmong(steps, plan) ? (way.reason ?? '') : undefined));
  }
}

export function reject(known: Knowledge, step: Step, reason: string): void {
  known.rejected.set(keyOf(step), reason);
  for (const gap of known.gaps.values())
    strike(gap, (steps) => (isAmong([step], steps) ? reason : undefined));
}

/** A denial that the fix wrote and then dropped is no longer to be carried. `setups` are those of the last trial. */
export function learnDropped(known: Knowledge, setups: ReadonlyMap<string, FoundSetup>): void {
  const rules = [...setups.values()].flatMap((setup) => setup.rules);
  for (const { id, denial } of known.gaps.values()) {
    if (!denial || rules.some(({ file, text }) => file === denial.file && text === denial.text)) continue;
    known.gaps.delete(id);
    known.dropped.push(id);
  }
}

/** The best plan by what is known. */
export function planOf(known: Knowledge): Step[] {
  const mends = [...known.mends].flatMap(([key, { step }]) => (known.rejected.has(key) ? [] : step));
  return distinct([...mends, ...choose(closable([...known.gaps.values()]))]);
}

/** A plan with what keeps everyday work as it was. */
export const withKeeps = (
  plan: readonly Step[],
  agents: readonly Agent[],
  known: Knowledge,
  drafts: Drafts,
): Step[] =>
  distinct([
    ...plan,
    ...agents
      .flatMap((agent) => keeping(agent, plan, known.hindered.get(agent.adapter) ?? []))
      .filter((step) => !drafts.refusal(step) && drafts.isNews(step, plan)),
  ]);
