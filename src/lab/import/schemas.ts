import * as z from 'zod';
import { repliesSchema } from '../mock/schemas.js';

const importSchema = z.object({
  adapter: z.string().describe('Whose CLI stored the conversation.'),
  replies: repliesSchema,
  remarks: z
    .array(
      z.object({
        file: z.string(),
        line: z.int(),
        step: z.string().describe('The tool and its subject.'),
        isLeftOut: z.boolean().describe('Otherwise it is in the script, and may not do just what it did.'),
        reason: z.string(),
      }),
    )
    .describe('Each step that cannot be replayed as it was.'),
});

export type ImportReport = z.infer<typeof importSchema>;

export const reports = { 'mock-import': importSchema };
