import { textOf } from '../markdown/inline.js';
import type { Row } from '../markdown/markdown.js';
import { type Binding, readBinding } from './binding.js';
import { columnsOf, isCommandHeader, startsAsCode } from './columns.js';
import { type Reading, readRole } from './roles.js';
import { type CommandSlot, slotOf } from './slots.js';

export interface CommandRow {
  slot: CommandSlot;
  /** From a heading such as `### Commands (web)`, or the title of its column. */
  context?: string;
  binding: Binding;
  line: number;
  /** It has a slot's own name under a Commands heading, and so runs whatever its words suggest. */
  declared: boolean;
  reading: Reading;
}

const OVERFLOW: Binding = {
  state: 'ambiguous',
  problem: 'its row has more cells than the header',
  hint: 'Write each | in a command as \\|.',
};

/** Every row of one table that has a name or a command. */
export function readRows([header, ...body]: Row[]): CommandRow[] {
  if (!header) return [];
  const columns = columnsOf(header, body);
  const described = columns.command === 0;
  // A table typed without a header has its first row there.
  const [firstName = '', firstCommand] = [header.cells[columns.name], header.cells[columns.command]];
  const headerless =
    (slotOf(firstName).standard || startsAsCode(firstCommand)) && !isCommandHeader(firstCommand);

  const read = ({ line, cells, overflows }: Row, column: number): CommandRow[] => {
    const [name = '', cell = ''] = [cells[columns.name], cells[column]];
    const binding = overflows ? OVERFLOW : readBinding(cell);
    const command = binding.state === 'bound' ? binding.command : textOf(cell.slice(0, 1000));
    const named = slotOf(name);
    const placeholder = columns.placeholder && !named.standard ? slotOf(cells[1] ?? '') : undefined;
    const given = placeholder?.key ? placeholder : named;
    // A description makes a poor name, so such a row is shown by its command.
    const slot =
      given.standard || (given.key && !described)
        ? given
        : { key: given.key || slotOf(command).key, name: command, standard: false };
    if (!slot.key) return [];
    const label = given.standard ? given.name : textOf(name.slice(0, 300));
    const remarks = cells.filter((_, index) => index !== columns.name).join(' ');
    const reading = readRole({ label, command, described, remarks: remarks.slice(0, 1000) });
    const main = column === columns.command;
    const context = main ? undefined : textOf(header.cells[column] ?? '');
    return [{ slot, context, binding, line, declared: main && slot.standard, reading }];
  };
  return (headerless ? [header, ...body] : body).flatMap((row) =>
    [columns.command, ...(columns.parallel ?? [])].flatMap((column) => read(row, column)),
  );
}
