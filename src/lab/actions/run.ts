import * as z from 'zod';
import { tryCommands } from '../testbed/commands.js';
import { type Action, someText } from './action.js';

export const run: Action<string> = {
  step: () => z.string().min(1).describe('Runs a shell command.'),
  test: { value: someText.describe('A shell command. It never executes.') },
  parse: (subject) => ({ subject }),
  calls: ({ subject }, redirect) => [redirect.shell(subject)],
  needsStandIn: true,
  tryAll: tryCommands,
};
