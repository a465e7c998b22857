import * as z from 'zod';
import { pluginProblemsSchema } from '../catalog/registry/schemas.js';

export const VERDICTS = [
  'supported',
  'partial',
  'unsupported',
  'drift',
  'unknown',
  'skipped',
  'not_applicable',
] as const;

/** Strongest first. */
export const BASES = ['attested', 'rehearsed', 'adapter', 'declared'] as const;

export type Verdict = (typeof VERDICTS)[number];
export type Basis = (typeof BASES)[number];

/** One claim, and how it stands. */
export interface BenchRow {
  /** The adapter's id. */
  adapter: string;
  /** `registration`, `binary`, `contract` or a dimension. */
  dimension: string;
  /** What the profile claims. */
  declared: Exclude<Verdict, 'drift' | 'skipped'>;
  /** What the strongest current check saw. */
  observed: Exclude<Verdict, 'drift' | 'skipped' | 'not_applicable'>;
  /** The two, reconciled. The set is open. */
  verdict: Verdict;
  /** How we know. The set is open. */
  basis: Basis;
  /** Why, or what to do. */
  note?: string;
}

export interface BenchReport {
  /** ISO 8601. */
  generatedAt: string;
  /** `rehearsal` when a rehearsal has just run. */
  mode: 'offline' | 'rehearsal';
  /** The ids that were checked. */
  adapters: string[];
  /** For each adapter: `registration`, `binary`, `contract`, then each dimension. */
  results: BenchRow[];
  /** Rows by verdict. */
  summary: Record<Verdict, number>;
  /** Rows by basis. */
  basisSummary: Record<Basis, number>;
  /** Whether any row is `drift`. */
  drift: boolean;
  /** Whether any row is `skipped`. */
  skipped: boolean;
  /** Stored records that did not count. */
  ignoredRecords: { adapter: string; kind: string; reason: string }[];
  /** Plugins that failed to load. */
  pluginProblems: { plugin: string; message: string }[];
}

const open = (members: readonly string[]): z.ZodString =>
  z.string().describe(`Today one of: ${members.join(', ')}.`);

export const reports = {
  bench: z.object({
    generatedAt: z.iso.datetime(),
    mode: open(['offline', 'rehearsal']),
    adapters: z.array(z.string()),
    results: z.array(
      z.object({
        adapter: z.string(),
        dimension: z.string(),
        declared: z.string(),
        observed: z.string(),
        verdict: open(VERDICTS),
        basis: open(BASES),
        note: z.string().optional(),
      } satisfies Record<keyof BenchRow, unknown>),
    ),
    summary: z.record(z.string(), z.int()),
    basisSummary: z.record(z.string(), z.int()),
    drift: z.boolean(),
    skipped: z.boolean(),
    ignoredRecords: z.array(z.object({ adapter: z.string(), kind: z.string(), reason: z.string() })),
    pluginProblems: pluginProblemsSchema,
    rehearsals: z
      .array(
        z.object({
          adapter: z.string(),
          outcome: open(['recorded', 'observed', 'skipped', 'failed']),
          binaryVersion: z.string().optional(),
          durationMs: z.number().optional(),
          note: z.string().optional(),
        }),
      )
      .optional()
      .describe('Present when mode is "rehearsal".'),
  } satisfies Record<keyof BenchReport | 'rehearsals', unknown>),
};
