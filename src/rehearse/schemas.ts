import * as z from 'zod';

export const reports = {
  recording: z.object({
    adapter: z.string(),
    fixture: z
      .looseObject({ source: z.string(), output: z.array(z.unknown()) })
      .describe("The SDK's Fixture."),
    path: z.string().optional().describe('The file that was written, if any.'),
    problem: z.string().optional().describe('Why the fixture cannot be used yet.'),
  }),
};
