import { oneLine } from '../../base/text/plain.js';
import type { Blocker } from '../schemas.js';
import type { CommandRow } from '../table/rows.js';
import { TEST } from '../table/slots.js';

const ADVICE = 'To settle it, use gate.required or gate.skip in .harnery/config.jsonc on the default branch.';

export interface Leftovers {
  /** The file that holds the table. */
  file: string;
  /** Rows with a command that will not run, and that the config does not skip. */
  idle: readonly CommandRow[];
  /** Whether a row will run that is known to be the tests, or that the operator has named in their place. */
  tested: boolean;
  /** Whether the table marks Test as n/a. */
  excused: boolean;
}

/**
 * A pass never rests on a test row that was not recognised. Unless the tests run, each row that is left out
 * must be known to be something else.
 */
export function judgeLeftovers({ file, idle, tested, excused }: Leftovers): {
  blockers: Blocker[];
  warnings: string[];
} {
  const blockers: Blocker[] = [];
  const unchecked = new Set<string>();
  for (const { slot, line, binding, reading } of idle) {
    const { role, form } = reading;
    const name = `"${oneLine(slot.name, 80)}"`;
    if (!tested && (role === TEST || (['unknown', 'Validation'].includes(role) && !excused))) {
      const doubt = role === TEST ? 'may not be fit to run unattended' : 'could be the tests';
      const message = `No tests would run, and the row ${name} ${doubt}. ${ADVICE}`;
      blockers.push({ code: 'unread_row', message, file, line });
    } else if (
      role === TEST
        ? form !== 'manual' && form !== 'repeat'
        : binding.state === 'ambiguous' && !['other', 'unknown'].includes(role)
    )
      unchecked.add(name);
  }
  const names = oneLine([...unchecked].join(', '), 600);
  const warning = `These rows look like checks, and are not run: ${names}. ${ADVICE}`;
  return { blockers, warnings: unchecked.size > 0 ? [warning] : [] };
}
