import { HarnError } from '../../base/errors/harn-error.js';
import { nearest } from '../../base/errors/suggest.js';
import { oneLine } from '../../base/text/plain.js';
import { ambiguous } from '../ambiguous.js';
import type { Blocker } from '../schemas.js';
import { chooseRows, hasCommand, rowsNamed } from '../table/choose.js';
import type { CommandRow } from '../table/rows.js';
import { ALWAYS_REQUIRED, type CommandSlot, INSTALL, slotOf, TEST } from '../table/slots.js';
import { SAMPLE_TABLE, type Table } from '../table/source.js';
import { type Demand, judgeTask } from '../task/judge.js';
import type { Task } from '../task/task.js';
import { judgeLeftovers } from './unread-rows.js';

export interface PlannedCheck {
  slot: string;
  context?: string;
  command: string;
}

/** All that can be decided without running anything. */
export interface Plan {
  checks: PlannedCheck[];
  /** Rows with a command that nothing requires. */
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

/** A demand, with its rows where the operator named them. */
type Request = Demand & { rows?: CommandRow[] };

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
    warnings: [...(table.warnings ?? []), ...judged.flatMap(({ warnings }) => warnings)],
  };

  const { required = [], skip = [] } = table.config ?? {};
  const skipped = new Set(skip.flatMap((name) => rowsNamed(rows, name)));
  const configured = new Set(required.flatMap((name) => rowsNamed(rows, name)));
  const chosen = chooseRows(rows.filter((row) => !skipped.has(row)));
  // A slot runs from every sub-table that binds it. The agent writes Affected areas, so they choose nothing.
  const byKey = new Map<string, CommandRow[]>();
  for (const row of rows)
    byKey
      .set(row.slot.key, byKey.get(row.slot.key) ?? [])
      .get(row.slot.key)
      ?.push(row);
  const rowsOf = ({ key }: CommandSlot): CommandRow[] => {
    const usual = chosen.get(key);
    if (!usual) return byKey.get(key) ?? [];
    // A task must not start a row that was left out as unsafe or manual just by asking for its slot.
    const own = (byKey.get(key) ?? []).filter(
      (row) => row.declared || !hasCommand(row) || configured.has(row),
    );
    return [...own, ...usual];
  };

  const planned = new Set<CommandRow>();
  const commands = new Set<string>();
  const add = (row: CommandRow, asked: boolean): void => {
    const { slot, context, binding, line } = row;
    if (binding.state === 'ambiguous') {
      throw ambiguous(
        table.path,
        line,
        `cannot read ${oneLine(slot.name, 80)}: ${binding.problem}`,
        binding.hint,
      );
    }
    if (binding.state !== 'bound' || planned.has(row)) return;
    planned.add(row);
    // Files often list one command twice, under two headings.
    if (asked || row.declared || !commands.has(binding.command))
      plan.checks.push({ slot: slot.name, context, command: binding.command });
    commands.add(binding.command);
  };
  for (const row of [...chosen.values()].flat()) if (!configured.has(row)) add(row, false);

  const asked =
    (requiredBy: string) =>
    (name: string): Request => {
      const slot = slotOf(name);
      const usual = rowsOf(slot);
      return { slot, requiredBy, rows: [...rowsNamed(rows, name), ...usual.filter(() => slot.standard)] };
    };
  const byOperator = [...required.map(asked('gate.required in the config')), ...slots.map(asked('--slot'))];
  // What a task adds runs last, or a formatter could mend the checkout before Lint sees it.
  const byTasks = judged.flatMap((task) => task.demands).map((demand): Request => demand);
  const settled = new Set<string>();
  for (const demand of [...byOperator, ...byTasks]) {
    const { key, name } = demand.slot;
    if (settled.has(key) && !demand.rows) continue;
    const candidates = demand.rows ?? rowsOf(demand.slot);
    for (const row of candidates) add(row, true);
    if (candidates.some(hasCommand)) settled.add(key);
    if (settled.has(key)) continue;
    const [inTable] = candidates.flatMap(({ binding }) =>
      binding.state === 'excused' ? binding.reason : [],
    );
    const excuse = inTable ?? (demand.excuse && `n/a, ${demand.excuse}`);
    if (excuse) plan.selfAttested.push(oneLine(`${name}: ${excuse}`));
    else plan.blockers.push(unbound(demand, table));
    // One task's excuse does not speak for another's demand.
    if (inTable || !excuse) settled.add(key);
  }

  const covered = ({ binding }: CommandRow): boolean =>
    binding.state === 'bound' && commands.has(binding.command);
  const idle = rows.filter((row) => hasCommand(row) && !planned.has(row));
  plan.notRun = [...new Set(idle.map(({ slot }) => slot.name))];
  // A task is the agent's, so the rows that it adds do not vouch for the ones that it leaves out.
  const vouched = byOperator
    .flatMap((request) => request.rows ?? [])
    .filter(({ reading }) => [TEST, 'unknown'].includes(reading.role));
  const leftovers = judgeLeftovers({
    file: table.path,
    idle: idle.filter((row) => !skipped.has(row) && !covered(row)),
    tested: [...(chosen.get('test') ?? []), ...vouched].some(hasCommand),
    excused: rows.some(({ slot, binding }) => slot.name === TEST && binding.state === 'excused'),
  });
  const checksNothing = [...planned].every(({ reading }) => reading.role === INSTALL);
  if (checksNothing && plan.blockers.length === 0 && tasks.every((task) => task.pasteSlots.length === 0))
    throw nothingToDo(table);
  plan.blockers = [...plan.blockers, ...leftovers.blockers];
  plan.warnings.push(...leftovers.warnings);
  plan.selfAttested = [...new Set(plan.selfAttested)];
  if (checksNothing)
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
      hint: `Name the rows under gate.required in .harnery/config.jsonc or with --slot, or commit a table like this:\n\n${SAMPLE_TABLE}`,
    },
  );
}
