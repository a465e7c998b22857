import * as z from 'zod';
import { reports as diffs } from '../diff/schemas.js';

const upgradeSchema = z.object({
  adapter: z.string(),
  from: z.string().describe('The release that was pinned.'),
  to: z.string().describe('The candidate.'),
  outcome: z.string().describe('Today one of: moved, would_move, held, up_to_date.'),
  file: z.string().describe('The config file that has the pin.'),
  diff: diffs.diff.optional().describe('Absent when up to date. It has "tests" if the project has any.'),
});

export type UpgradeReport = z.infer<typeof upgradeSchema>;

export const reports = { upgrade: upgradeSchema };
