import type { Observations } from '../catalog/records/schemas.js';
import { claimedDimensions } from '../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import type { Profile } from '../sdk/index.js';
import { type BinaryState, notInstalledMessage, versionIn } from '../turn/binary/binary.js';
import { recordAgain } from './probes.js';
import { type Cell, reconcile } from './reconcile.js';

const unchecked = (verdict: 'skipped' | 'unknown', note: string): Omit<Cell, 'declared'> => ({
  observed: 'unknown',
  verdict,
  basis: 'declared',
  note,
});

const holds = (basis: Cell['basis'], note: string): Cell => ({
  declared: 'supported',
  observed: 'supported',
  verdict: 'supported',
  basis,
  note,
});

export function registrationCell(
  { plugin, profile }: RegisteredAdapter,
  hiddenDrifts: readonly string[],
): Cell {
  const cell = holds('adapter', `From ${plugin.name} ${plugin.version}.`);
  if (hiddenDrifts.length === 0) return cell;
  const note = `Its fixture or its planner contradicts ${hiddenDrifts.join(', ')}, which will drift on every host that has no record of its own. ${recordAgain(profile)}`;
  return { ...cell, observed: 'unsupported', verdict: 'drift', note };
}

export function binaryCell(adapter: RegisteredAdapter, binary: BinaryState): Cell {
  if (binary.state === 'found') return holds('attested', `Version ${binary.version}.`);
  const cell =
    binary.state === 'missing'
      ? unchecked('skipped', notInstalledMessage(adapter))
      : unchecked('unknown', binary.reason);
  return { declared: 'supported', ...cell };
}

/** Support is never inferred from a version number: on another version, only a complete rehearsal backs the claims. */
export function contractCell(
  profile: Profile,
  binary: BinaryState,
  rehearsed: Observations | undefined,
): Cell {
  const recorded = profile.verified?.version;
  const declared = recorded ? 'supported' : 'unknown';
  if (binary.state === 'missing') return { declared, ...unchecked('skipped', 'No binary to compare.') };
  if (!recorded)
    return { declared, ...unchecked('unknown', 'The claims were never checked against a real version.') };
  if (binary.state === 'no_version') return { declared, ...unchecked('unknown', binary.reason) };
  const verified = recorded === binary.version ? recorded : versionIn(recorded);
  if (!verified)
    return { declared, ...unchecked('unknown', `The verified version "${recorded}" is not a version.`) };
  if (verified === binary.version)
    return holds('attested', `Verified against ${verified}, which is installed.`);

  const versions = `Verified against ${verified}; ${binary.version} is installed.`;
  const drift = (next: string): Cell => ({
    declared,
    observed: 'unknown',
    verdict: 'drift',
    basis: 'attested',
    note: `${versions} ${next}`,
  });
  const settle = `Settle it with: harn adapter rehearse ${profile.id}`;
  if (!rehearsed) return drift(settle);
  const withVerdict = (verdict: Cell['verdict']): string =>
    claimedDimensions(profile)
      .filter((name) => reconcile(profile, name, { rehearsed: rehearsed[name] }).verdict === verdict)
      .join(', ');
  const [failing, unseen, skipped] = [withVerdict('drift'), withVerdict('unknown'), withVerdict('skipped')];
  if (failing) return drift(`Its rehearsal contradicts: ${failing}.`);
  if (unseen) return drift(`Its rehearsal left open: ${unseen}. ${settle}`);
  return holds(
    'rehearsed',
    `${versions} A rehearsal agrees with every claim${skipped && `, but could not try ${skipped}`}.`,
  );
}
