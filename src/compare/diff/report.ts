import type { Capabilities } from './capabilities/capabilities.js';
import { UNAVAILABLE } from './capabilities/differences.js';
import type { Findings } from './findings.js';
import { works } from './project/command.js';
import type { Break, DiffReport } from './schemas.js';

/** Puts the parts of a diff together, worst first. */
export function reportOf(
  adapter: string,
  capabilities: Capabilities,
  { ofOneShot, ofTests, ofCommand }: Record<'ofOneShot' | 'ofTests' | 'ofCommand', Findings>,
): DiffReport {
  const { from, to, ...rows } = capabilities;
  const parts = [ofOneShot, ofTests, ofCommand];
  const broken = [...lostCapabilities(capabilities), ...parts.flatMap((part) => part.broken ?? [])];
  const [{ oneShot }, { tests }, { command }] = [ofOneShot, ofTests, ofCommand];
  const compared =
    (from.outcome === 'observed' && to.outcome === 'observed') ||
    oneShot?.uses.some(({ status }) => status === 'kept') ||
    Boolean(tests?.passedBefore) ||
    (command !== undefined && works(command.from));
  return {
    generatedAt: new Date().toISOString(),
    adapter,
    from,
    to,
    ok: compared && broken.length === 0,
    broken,
    changes: parts.flatMap((part) => part.changes ?? []),
    oneShot,
    tests,
    command,
    ...rows,
  };
}

/** Rows that were lost for one reason are told together. */
function lostCapabilities({ from, to, verdicts }: Capabilities): Break[] {
  if (from.outcome === 'observed' && to.outcome === 'failed')
    return [{ area: 'capability', summary: 'harn cannot run a turn on the new build.', detail: to.note }];
  const lost = verdicts.filter((row) => row.lost);
  return lost.flatMap((row) => {
    const alike = lost.filter((other) => other.to === row.to && other.note === row.note);
    if (alike[0] !== row) return [];
    const names = alike.map(({ dimension }) => dimension).join(', ');
    const now =
      row.to === UNAVAILABLE ? 'can no longer run' : `${alike.length > 1 ? 'are' : 'is'} now ${row.to}`;
    return { area: 'capability', summary: `${names} ${now}.`, detail: row.note };
  });
}
