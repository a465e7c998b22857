import { HarnError } from '../../errors/harn-error.js';
import { nearest } from '../../errors/suggest.js';
import { oneLine } from '../../text/plain.js';
import { ambiguous } from '../ambiguous.js';
import type { Blocker } from '../schemas.js';
import type { CommandRow } from '../table/commands-table.js';
import { ALWAYS_REQUIRED, INSTALL, slotOf } from '../table/slots.js';
import { SAMPLE_TABLE, type Table } from '../table/source.js';
import { type Demand, judgeTask } from '../task/judge.js';
import type { Task } from '../task/task.js';

export interface PlannedCheck {
  slot: string;
  context?: string;
  command: string;
}

/** All that can be decided without running anything. */
export interface Plan {
  checks: PlannedCheck[];
  /** Bound slots that nothing requires. */
  notRun: string[];
  blockers: Blocker[];
  selfAttested: string[];
  warnings: string[];
}

export interface PlanInput {
  table: Table;
  tasks: readonly Task[];
  /** From `--slot`. */
  slots: readonly string[];
}

export function planGate({ table, tasks, slots }: PlanInput): Plan {
  const { rows } = table;
  if (slots.some((name) => !slotOf(name).key)) {
    throw new HarnError('usage', '--slot needs the name of a row.', {
      hint: 'For example: --slot Benchmark',
    });
  }
  const judged = tasks.map((task) => judgeTask(task, rows));
  const plan: Plan = {
    checks: [],
    notRun: [],
    blockers: judged.flatMap(({ blockers }) => blockers),
    selfAttested: judged.flatMap(({ selfAttested }) => selfAttested),
    warnings: judged.flatMap(({ warnings }) => warnings),
  };

  // What a task adds runs last, or a formatter could mend the checkout before Lint sees it.
  const demands: Demand[] = [
    ...[INSTALL, ...ALWAYS_REQUIRED].map((name) => ({ slot: slotOf(name) })),
    ...slots.map((name) => ({ slot: slotOf(name), requiredBy: '--slot' })),
    ...judged.flatMap((task) => task.demands),
  ];
  // A slot runs from every sub-table that binds it. The agent writes Affected areas, so they choose nothing.
  const rowsByKey = new Map<string, CommandRow[]>();
  for (const row of rows) {
    const group = rowsByKey.get(row.slot.key) ?? [];
    group.push(row);
    rowsByKey.set(row.slot.key, group);
  }
  const [planned, reported] = [new Set<string>(), new Set<string>()];
  for (const demand of demands) {
    const { key, name } = demand.slot;
    if (reported.has(key) || planned.has(key)) continue;
    const candidates = rowsByKey.get(key) ?? [];
    for (const { slot, context, binding, line } of candidates) {
      if (binding.state === 'ambiguous') {
        throw ambiguous(table.path, line, `cannot read ${slot.name}: ${binding.problem}`, binding.hint);
      }
      if (binding.state !== 'bound') continue;
      plan.checks.push({ slot: slot.name, context, command: binding.command });
      planned.add(key);
    }
    if (planned.has(key) || !demand.requiredBy) continue;
    const [inTable] = candidates.flatMap(({ binding }) =>
      binding.state === 'excused' ? binding.reason : [],
    );
    const excuse = inTable ?? (demand.excuse && `n/a, ${demand.excuse}`);
    if (excuse) plan.selfAttested.push(oneLine(`${name}: ${excuse}`));
    else plan.blockers.push(unbound(demand, table));
    // One task's excuse does not speak for another's demand.
    if (inTable || !excuse) reported.add(key);
  }

  const idle = rows.filter(({ slot, binding }) => binding.state === 'bound' && !planned.has(slot.key));
  plan.notRun = [...new Set(idle.map(({ slot }) => slot.name))];
  plan.selfAttested = [...new Set(plan.selfAttested)];
  if (plan.checks.some(({ slot }) => slot !== INSTALL)) return plan;
  if (plan.blockers.length === 0 && tasks.every((task) => task.pasteSlots.length === 0))
    throw nothingToDo(table);
  plan.warnings.push('The table binds no check for this task, so all of it is self-attested.');
  return plan;
}

function unbound({ slot, requiredBy, file, line }: Demand, table: Table): Blocker {
  const meant =
    file || slot.standard
      ? undefined
      : nearest(
          slot.name,
          table.rows.map((row) => row.slot.name),
        );
  const advice = file ? 'Bind it there, or mark it n/a with a reason in the task.' : 'Bind it there.';
  const next = meant && meant !== slot.name ? `Did you mean "${meant}"?` : advice;
  const message = `${oneLine(slot.name, 80)} is required by ${requiredBy}, but ${table.path} binds no command to it. ${next}`;
  return { code: 'unbound_slot', message, file, line };
}

function nothingToDo({ path }: Table): HarnError {
  return new HarnError(
    'nothing_to_check',
    `${path} binds none of ${ALWAYS_REQUIRED.join(', ')}, so there is nothing to check.`,
    {
      hint: `Name a row with --slot, or commit a table like this:\n\n${SAMPLE_TABLE}`,
    },
  );
}
