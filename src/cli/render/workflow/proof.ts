import type { GitState } from '../../../workflow/journal/entries.js';
import type { Proof, Verification } from '../../../workflow/schemas.js';
import { table, wrap } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { approvalsSection } from './approvals.js';
import {
  agentsSection,
  caveatSections,
  criteriaSection,
  evidenceSection,
  joined,
  scriptedModelLines,
  section,
  statusSpan,
  totalText,
} from './parts.js';

export function renderProof(proof: Proof): Line[] {
  const rows = [
    ['Run', joined(proof.runId, proof.legs.length > 1 && `resumed ${proof.legs.length - 1}×`)],
    ['Objective', proof.objective ?? ''],
    ['Time', `${proof.startedAt} to ${proof.endedAt}`],
    ['Billing', proof.billingMode],
    ['Spend', totalText(proof)],
    ['Git before', gitText(proof.git.before)],
    ['Git after', gitText(proof.git.after)],
    ['Key', proof.signature.keyId],
  ];
  return [
    [
      toned('bold', proof.name),
      ': ',
      statusSpan(proof.status),
      proof.status === 'failed' ? ` (${proof.errorCode})` : '',
    ],
    ...table(rows.filter(([, value]) => value).map((row) => ['', ...row])),
    ...approvalsSection(proof.approvals),
    ...criteriaSection(proof.criteria),
    ...evidenceSection(proof.evidence),
    ...agentsSection(proof.agents),
    ...section('Adapters', proof.adapters.map(adapterRow)),
    ...caveatSections(proof),
  ];
}

function gitText(state?: GitState): string {
  if (!state) return '';
  const { branch, commit, changed } = state;
  return joined(branch, commit?.slice(0, 10) ?? 'no commit', changed > 0 ? `${changed} changed` : 'clean');
}

function adapterRow({
  adapter,
  release,
  observed,
  attestation,
  rehearsal,
}: Proof['adapters'][number]): Line[] {
  const cited = (verb: string, record: typeof attestation): string | undefined =>
    record &&
    `${record.binaryVersion} ${verb} on ${record.observedAt.slice(0, 10)}${record.endpoint ? ' (custom endpoint)' : ''}`;
  const records = joined(cited('attested', attestation), cited('rehearsed', rehearsal));
  return [
    release ? `${adapter} ${release}` : adapter,
    `${observed.answered} of ${observed.launched} turns answered; ${records || 'no current record'}`,
  ];
}

export function renderVerification({
  runId,
  valid,
  status,
  keyId,
  scriptedModel,
  logs,
  approvals,
  problems,
}: Verification): Line[] {
  if (valid) {
    return [
      [
        toned('good', 'Valid'),
        `: the ${logs === 'checked' ? 'proof, journal and logs' : 'proof and journal'} of ${runId} agree.`,
      ],
      [`Sealed with key ${keyId}. The run's status is `, statusSpan(status ?? ''), '.'],
      ...(logs === 'absent'
        ? [toned('warn', "The agents' logs are not in its folder, and so were not checked.")]
        : []),
      ...scriptedModelLines(scriptedModel),
      ...approvalsSection(approvals),
    ];
  }
  return [
    [toned('bad', 'Not valid'), `: ${runId}`],
    ...problems.flatMap(({ message, hint = '' }) => wrap(`${message} ${hint}`, '  - ', '    ')),
  ];
}
