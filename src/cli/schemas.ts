import * as z from 'zod';

export const reports = {
  error: z.object({
    error: z.object({
      code: z
        .string()
        .describe('Such as usage, config, unknown_adapter, unsupported, unconfirmed, limit or io.'),
      message: z.string(),
      hint: z.string().optional(),
    }),
  }),
};
