import { join } from 'node:path';
import type { Settings } from '../base/config/settings.js';
import type { Environment } from '../base/process/launch.js';
import { REASONS, type RecordStatuses } from '../catalog/records/status.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import type { Adapter, HostFacts } from '../sdk/index.js';
import { type BinaryState, notInstalledMessage } from '../turn/binary/binary.js';
import { findProgram } from '../turn/binary/find-program.js';
import { realHost } from '../turn/host.js';
import { HOOK_FOLDERS } from './hook-command.js';
import { type Finding, fail, ok, warn } from './host-checks.js';
import { readSettingsFile, unreadableByVendor } from './settings-file.js';
import { readWiring } from './wiring.js';

/** What the doctor needs of a row of the bench. */
export interface JudgedRow {
  dimension: string;
  verdict: string;
  note?: string;
}

/** A missing binary fails only where the config asks for it: few people have every vendor's. */
export function checkBinary(adapter: RegisteredAdapter, binary: BinaryState, settings: Settings): Finding {
  const { release } = adapter;
  if (binary.state !== 'missing') return ok(release ? `Pinned to ${release}: ${binary.path}` : binary.path);
  if (release) return fail(notInstalledMessage(adapter));
  if (adapter.binary) return fail(notInstalledMessage(adapter), 'Correct "binary" in your config.');
  const { id, binary: name, installHint } = adapter.profile;
  return settings.defaultAdapter === id
    ? fail(`${name} is not on PATH, and this is the default adapter.`, installHint)
    : warn(`${name} is not on PATH.`, installHint);
}

export function checkVersion(version: string, rows: readonly JudgedRow[]): Finding {
  const { verdict, note = '' } = rows.find(({ dimension }) => dimension === 'contract') ?? {};
  if (verdict === 'drift') return warn(note);
  return ok(verdict === 'supported' ? note : `Version ${version}. ${note}`);
}

export function checkSandbox({ features }: Adapter, facts: HostFacts): Finding {
  if (!features.includes('sandbox')) return ok('The adapter offers none.');
  const missing = facts.missing?.filesystemPolicyProjection;
  return missing
    ? warn('It cannot start on this machine.', missing)
    : ok('No prerequisite is known to be missing.');
}

export async function checkHooks(
  { profile, hooks }: Adapter,
  root: string,
  env: Environment,
): Promise<Finding> {
  if (!hooks?.before && !hooks?.after) return ok('The adapter has none.');
  const host = realHost(root, env);
  if (host.realPath(root) === host.realPath(host.home)) return ok('Not checked: this is no project.');
  const path = join(root, hooks.file);
  const file = await readSettingsFile(path);
  const slots = readWiring(file.text ?? '', { id: profile.id, hooks, path });
  if (!slots.every(({ wired }) => wired)) {
    const how = slots.some(({ wired }) => wired) ? 'Only partly' : 'Not';
    return warn(`${how} wired in ${hooks.file}.`, `Wire them with: harn init --adapter ${profile.id}`);
  }
  const unreadable = unreadableByVendor(file, hooks);
  if (unreadable) return warn(unreadable);
  const PATH = [env.PATH, ...HOOK_FOLDERS.map((folder) => join(root, folder))].join(':');
  if (!findProgram('harn', { PATH }))
    return warn(
      `Wired in ${hooks.file}, but they would not find harn.`,
      'Put harn on PATH, or run: harn init',
    );
  const obstacle = hooks.obstacle?.(host);
  return obstacle
    ? warn(`Wired in ${hooks.file}, but ${obstacle}`, hooks.note)
    : ok(`Wired in ${hooks.file}.`);
}

export function checkRecords(
  { profile, redirect }: Adapter,
  statuses: RecordStatuses,
  rows: readonly JudgedRow[],
  subscriptionOnly?: boolean,
): Finding {
  const { id } = profile;
  const remake = {
    attestation: `harn adapter attest ${id} --yes${subscriptionOnly ? ' --subscription-only' : ''}`,
    rehearsal: `harn adapter rehearse ${id}`,
  };
  const drifted = rows.filter(({ dimension, verdict }) => verdict === 'drift' && dimension !== 'contract');
  if (drifted.length > 0) {
    const names = drifted.map(({ dimension }) => dimension).join(', ');
    return warn(`The claims have drifted on: ${names}.`, `See: harn adapter bench ${id}`);
  }
  const stored = (['attestation', 'rehearsal'] as const).flatMap((kind) => {
    const status = statuses[kind];
    return status ? { kind, status } : [];
  });
  if (stored.length === 0)
    return { ...ok('None yet.'), hint: `Make one with: ${remake[redirect ? 'rehearsal' : 'attestation']}` };
  const detail = stored
    .map(({ kind, status }) =>
      status.current
        ? `The ${kind} of ${status.record.observedAt.slice(0, 10)} counts.`
        : `The ${kind} is ignored (${status.reason}): ${REASONS[status.reason]}.`,
    )
    .join(' ');
  const stale = stored.flatMap(({ kind, status }) => (status.current ? [] : remake[kind]));
  return stale.length > 0 ? warn(detail, `Make it again with: ${stale.join('; ')}`) : ok(detail);
}
