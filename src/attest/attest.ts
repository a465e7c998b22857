import { HarnError, messageOf } from '../base/errors/harn-error.js';
import type { Environment } from '../base/process/launch.js';
import { createScratch } from '../base/process/scratch.js';
import { prepareRecord, writeRecord } from '../catalog/records/store.js';
import { subjectOf } from '../catalog/records/subject.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import type { HostFacts, TurnResult } from '../sdk/index.js';
import { billingMode, keyInSettingsError, payerWarning, withoutBillingVariables } from '../turn/billing.js';
import { type BinaryState, notInstalledMessage, probeBinary } from '../turn/binary/binary.js';
import { inspectHost } from '../turn/host.js';
import { failureNote } from './failure-note.js';
import { liveTurns, type Terms } from './live-turn.js';
import { probePlainTurn } from './plain-probe.js';
import { probeProjection } from './projection-probe.js';
import type { AttestReport, AttestResult, Projection } from './schemas.js';

const DEFAULT_TIMEOUT_MS = 120_000;

export interface AttestOptions {
  /** The coordination root to store records under. */
  root: string;
  env: Environment;
  subscriptionOnly?: boolean;
  /** For each turn. */
  timeoutMs?: number;
  /** Also probe the sandbox, for two more turns. */
  projection?: boolean;
  signal?: AbortSignal;
  /** Called before anything is spent. */
  onWarning?(message: string): void;
  /** `step` is absent once the adapter is done. */
  onProgress?(adapter: string, step?: string): void;
}

interface Candidate {
  adapter: RegisteredAdapter;
  binary: BinaryState;
  facts: HostFacts;
}

/** Runs real turns, and so spends tokens. Whatever can refuse the job does so first. */
export async function attest(
  adapters: readonly RegisteredAdapter[],
  options: AttestOptions,
): Promise<AttestReport> {
  const { root, env, signal, subscriptionOnly, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const scratch = createScratch('attest');
  try {
    const candidates = await Promise.all(adapters.map((adapter) => survey(adapter, scratch.path, options)));
    signal?.throwIfAborted();
    const ready = candidates.filter(({ binary }) => binary.state === 'found');
    for (const { adapter, facts } of ready) {
      if (subscriptionOnly && facts.keyInSettings) throw keyInSettingsError(facts.keyInSettings);
      if (subscriptionOnly && !adapter.profile.billingVariables) throw unknownPayerError(adapter);
      const warning = subscriptionOnly === undefined && payerWarning(adapter.profile, env, facts);
      if (warning) options.onWarning?.(warning);
    }
    for (const { adapter } of ready) await prepareRecord({ root, env }, 'attestation', adapter.profile.id);

    const terms = { env, signal, subscriptionOnly, timeoutMs, folder: scratch.path };
    const results = await Promise.all(candidates.map((candidate) => attestOne(candidate, terms, options)));
    signal?.throwIfAborted();
    return {
      generatedAt: new Date().toISOString(),
      billingMode: billingMode(subscriptionOnly),
      results,
      recorded: results.filter(({ outcome }) => outcome === 'recorded').length,
    };
  } finally {
    await scratch.remove();
  }
}

/** Whether the answer is yes, and so the exit code 0. */
export function attestPasses({ results, recorded }: AttestReport): boolean {
  return recorded > 0 && results.every(({ outcome }) => outcome === 'recorded' || outcome === 'skipped');
}

/** Nothing would be removed, and the record would still say that the subscription paid. */
function unknownPayerError({ profile }: RegisteredAdapter): HarnError {
  return new HarnError(
    'unsupported',
    `Subscription-only billing cannot be attested: ${profile.id} does not say which variables can pay.`,
    { hint: 'Use --no-subscription-only, or have its author list "billingVariables" in its profile.' },
  );
}

async function survey(adapter: RegisteredAdapter, cwd: string, options: AttestOptions): Promise<Candidate> {
  const env = options.subscriptionOnly ? withoutBillingVariables(adapter.profile, options.env) : options.env;
  const binary = await probeBinary(adapter, env, { signal: options.signal }).catch(
    (error: unknown): BinaryState => ({ state: 'no_version', path: '', reason: messageOf(error) }),
  );
  return { adapter, binary, facts: inspectHost(adapter, cwd, env) };
}

/** Never rejects, so that one adapter's failure does not stop the others. */
async function attestOne(
  { adapter, binary, facts }: Candidate,
  terms: Terms,
  { root, projection: wanted, onProgress }: AttestOptions,
): Promise<AttestResult> {
  const { id } = adapter.profile;
  const clean = (text: string): string =>
    failureNote(text, terms.env, [
      terms.folder,
      root,
      'path' in binary ? binary.path : (adapter.binary ?? ''),
    ]);
  if (binary.state === 'missing')
    return { adapter: id, outcome: 'skipped', note: clean(notInstalledMessage(adapter)) };
  if (binary.state === 'no_version') return { adapter: id, outcome: 'failed', note: clean(binary.reason) };

  const spent: TurnResult[] = [];
  const turn = liveTurns({ ...adapter, binary: binary.path, release: undefined }, terms, spent);
  const ended = (outcome: string, more: Partial<AttestResult>): AttestResult => {
    const prices = spent.flatMap(({ costUsd }) => costUsd ?? []);
    const costUsd =
      prices.length > 0 ? Number(prices.reduce((sum, price) => sum + price).toFixed(8)) : undefined;
    return { adapter: id, outcome, binaryVersion: binary.version, ...more, turns: spent.length, costUsd };
  };
  try {
    const subject = subjectOf(adapter, binary);
    onProgress?.(id, 'waiting for the reply');
    const plain = await probePlainTurn(turn);
    if ('outcome' in plain) return ended(plain.outcome, { note: clean(plain.why) });

    const { observations } = plain;
    let projection: Projection | undefined;
    if (wanted) {
      onProgress?.(id, 'probing the sandbox');
      const { outcome, note } = await probeProjection(adapter, facts, turn).catch((error: unknown) => {
        terms.signal?.throwIfAborted();
        return { outcome: 'inconclusive', note: messageOf(error) };
      });
      projection = { outcome, note: clean(note) };
      if (outcome === 'supported' || outcome === 'unsupported')
        observations.filesystemPolicyProjection = { observed: outcome, note: projection.note };
    }
    const endpoint = facts.customEndpoint ? { endpoint: 'custom' as const } : {};
    const body = { ...subject, billingMode: billingMode(terms.subscriptionOnly), ...endpoint, observations };
    await writeRecord({ root, env: terms.env }, 'attestation', body);
    return ended('recorded', { observations, projection, ...endpoint });
  } catch (error) {
    return ended('failed', { note: clean(messageOf(error)) });
  } finally {
    onProgress?.(id);
  }
}
