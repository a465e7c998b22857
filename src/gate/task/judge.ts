import { nearest } from '../../base/errors/suggest.js';
import { oneLine } from '../../base/text/plain.js';
import type { Blocker } from '../schemas.js';
import type { CommandRow } from '../table/rows.js';
import { type CommandSlot, SUITES, slotOf } from '../table/slots.js';
import { isSlotName } from './slot-label.js';
import type { Task } from './task.js';

/** A slot that is to run if it is bound. */
export interface Demand {
  slot: CommandSlot;
  /** Who asks for it. Without this, it need not be bound. */
  requiredBy?: string;
  /** The task's reason for `n/a`, which counts only if the slot is unbound. */
  excuse?: string;
  file?: string;
  line?: number;
}

export interface Judgement {
  demands: Demand[];
  blockers: Blocker[];
  selfAttested: string[];
  warnings: string[];
}

/** What a task adds to the gate, and what is wrong with the task itself. It can take nothing away. */
export function judgeTask(task: Task, rows: readonly CommandRow[]): Judgement {
  const { file, type } = task;
  const suite = type && SUITES.get(type.value);
  const judgement: Judgement = {
    demands: [],
    blockers: [],
    selfAttested: [...(suite?.attested ?? [])],
    warnings: [],
  };
  const slotsNamed = createLookup(rows);
  const listed: Demand[] = [];
  const excuses = new Map<string, string>();

  for (const { names, title, line, filled, excuse } of task.pasteSlots) {
    const slots = names.flatMap(slotsNamed);
    for (const slot of slots) {
      listed.push({ slot, requiredBy: 'the task', file, line });
      if (excuse) excuses.set(slot.key, excuse);
    }
    if (!filled) {
      const message = `Nothing is pasted for "${oneLine(title, 80)}". Add its output in a fenced block, or n/a with a reason.`;
      judgement.blockers.push({ code: 'empty_paste', message, file, line });
    } else if (slots.length === 0) judgement.selfAttested.push(oneLine(title));
  }
  for (const { text, line } of task.openQuestions) {
    const message = `A blocking question is open: ${oneLine(text, 160)}`;
    judgement.blockers.push({ code: 'open_critical', message, file, line });
  }

  const ofType = (suite?.slots ?? []).map((name) => ({
    slot: slotOf(name),
    requiredBy: `the type ${type?.value}`,
    file,
    line: type?.line,
  }));
  const proofs = task.boundProofs.map((name) => ({
    slot: slotOf(name),
    requiredBy: 'a proof binding',
    file,
  }));
  judgement.demands = [...ofType, ...listed, ...proofs].map((demand) => ({
    ...demand,
    excuse: excuses.get(demand.slot.key),
  }));

  if (type && !suite) {
    const meant = nearest(type.value, [...SUITES.keys()]);
    const unknown = `${file}:${type.line}: the type "${oneLine(type.value, 40)}" is unknown and adds no checks.`;
    judgement.warnings.push(meant ? `${unknown} Did you mean "${meant}"?` : unknown);
  }
  if (!task.verifies)
    judgement.warnings.push(`${file} has no Verification outputs, Verification matrix or Verify section.`);
  return judgement;
}

/** A label names a slot, or spells out the command that the table binds to one. Any other command never runs. */
function createLookup(rows: readonly CommandRow[]): (name: string) => CommandSlot[] {
  const spaced = (command: string): string => command.trim().replace(/\s+/g, ' ');
  const byKey = new Map(rows.map(({ slot }) => [slot.key, slot]));
  const byCommand = new Map<string, CommandSlot>();
  for (const { slot, binding } of rows.toReversed()) {
    if (binding.state === 'bound') byCommand.set(spaced(binding.command), slot);
  }
  return (name) => {
    const slot = slotOf(name);
    const found = byCommand.get(spaced(name)) ?? byKey.get(slot.key) ?? (isSlotName(name) ? slot : undefined);
    return found ? [found] : [];
  };
}
