import { HarnError } from '../../base/errors/harn-error.js';
import { canonicalJson, digestOf } from '../../base/store/digest.js';
import type { PublicKey, SigningKey } from '../../base/store/key.js';
import { checkSeal, type SealCheck, seal } from '../../base/store/seal.js';
import { replaceStateFile } from '../../base/store/state.js';
import { readBytes } from '../../base/text/read-text.js';
import { billingMode } from '../../turn/billing.js';
import { summariseApprovals } from '../approval/state.js';
import { judgeCriteria, toEvidence } from '../check/acceptance.js';
import { summariseAgent } from '../journal/agent-state.js';
import { lastLeg, type RunState } from '../journal/state.js';
import type { RunFolder } from '../run-folder.js';
import { files, type Proof } from '../schemas.js';
import { contradictionsOf, scriptedModelOf, unknownsOf } from './findings.js';

const PURPOSE = 'workflow-proof';
const MAX_PROOF_BYTES = 256 * 1024 * 1024;

/** The one spelling of a proof, so that a change to any byte is an edit. */
const proofText = (proof: unknown): string =>
  `${JSON.stringify(JSON.parse(canonicalJson(proof)), undefined, 2)}\n`;

/** Seals what the journal says of a run that has ended. */
export async function writeProof(folder: RunFolder, state: RunState, key: SigningKey): Promise<void> {
  await replaceStateFile(folder.proof, proofText(seal(PURPOSE, 'proofDigest', proofOf(state), key)));
}

function proofOf(state: RunState): Omit<Proof, 'proofDigest' | 'signature'> {
  const { start, end, evidence } = lastLeg(state);
  if (!end) throw new HarnError('internal', 'A run that has not ended has no proof.');
  const head = state.head ?? end;
  const first = state.legs[0]?.start ?? start;
  const subscriptionOnly = state.legs.every((leg) => leg.start.settings.subscriptionOnly);
  return {
    schemaVersion: 1,
    runId: start.runId,
    name: start.name,
    objective: start.objective,
    status: end.status,
    errorCode: end.error?.code,
    startedAt: first.at,
    endedAt: end.at,
    billingMode: billingMode(subscriptionOnly),
    legs: state.legs.map(({ start: { at, script, settings } }) => ({
      startedAt: at,
      scriptDigest: script.digest,
      argsDigest: digestOf(settings.args),
    })),
    resultDigest: end.result?.digest,
    ...state.spend,
    criteria: judgeCriteria(start.acceptance, evidence),
    evidence: evidence.map(toEvidence),
    approvals: state.approvals.size > 0 ? summariseApprovals(state) : undefined,
    agents: [...state.agents.values()].map(summariseAgent),
    adapters: [...state.adapters].map(([adapter, { observed, used, subscriptionOnly: legMode }]) => ({
      adapter,
      release: used.release,
      observed,
      attestation: legMode === subscriptionOnly ? used.attestation : undefined,
      rehearsal: used.rehearsal,
    })),
    contradictions: contradictionsOf(state),
    git: { before: first.git, after: end.git },
    unknowns: unknownsOf(state),
    scriptedModel: scriptedModelOf(state),
    journal: { entries: head.seq, digest: head.digest },
  };
}

/** Reads a proof and checks its seal. Throws a `HarnError` when there is none, or it is no proof at all. */
export async function readProof(
  folder: RunFolder,
  key?: PublicKey,
): Promise<{ proof: Proof; seal: SealCheck }> {
  const bytes = await readBytes(folder.proof, MAX_PROOF_BYTES);
  if (!bytes) {
    throw new HarnError(
      'no_proof',
      `The run ${folder.runId} has no proof: it is running, or its process died.`,
      {
        hint: `See: harn workflow show ${folder.runId}`,
      },
    );
  }
  try {
    const proof: Proof = JSON.parse(bytes.toString('utf8'));
    files['workflow-proof'].parse(proof);
    const exact = bytes.equals(Buffer.from(proofText(proof)));
    return { proof, seal: exact ? checkSeal(PURPOSE, 'proofDigest', proof, key) : 'tampered' };
  } catch (cause) {
    throw new HarnError('unreadable', `${folder.proof} is not a proof that this harn can read.`, {
      hint: 'It was edited, or a later version wrote it.',
      cause,
    });
  }
}
