import * as z from 'zod';
import { pluginProblemsSchema } from '../registry/schemas.js';

const changeSchema = z.object({
  action: z.string().describe('Today one of: installed, linked, updated, reinstalled, uninstalled.'),
  plugins: z.array(
    z.object({
      name: z.string(),
      version: z.string().optional(),
      adapters: z
        .array(z.string())
        .optional()
        .describe('The ids that it now gives. Absent after an uninstall.'),
    }),
  ),
  pluginProblems: pluginProblemsSchema.describe('Of these plugins alone.'),
});

export type PluginChange = z.infer<typeof changeSchema>;

export const reports = { 'plugin-change': changeSchema };
