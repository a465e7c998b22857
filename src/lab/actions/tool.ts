import * as z from 'zod';
import { type StepAction, someText } from './action.js';

export interface Call {
  name: string;
  namespace?: string;
  input?: Record<string, unknown> | string;
}

export const tool: StepAction<Call, Omit<Call, 'name'>> = {
  step: () =>
    z
      .strictObject({
        name: someText,
        namespace: someText.optional().describe('The group that it is offered in, if any.'),
        input: z
          .union([z.record(z.string(), z.unknown()), z.string()], 'Expected arguments, or text')
          .optional(),
      })
      .describe("Calls any other tool, by the name that the vendor's requests give it."),
  parse: ({ name, ...details }) => ({ subject: name, ...details }),
  calls: ({ subject, namespace, input = {} }) => [{ name: subject, namespace, input }],
};
