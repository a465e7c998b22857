import * as z from 'zod';

const scaffoldSchema = z.object({
  id: z.string().describe("The new adapter's id."),
  package: z.string().describe("The package's name, as harn plugins uninstall takes it."),
  dir: z.string().describe("The package's folder, as an absolute path."),
  files: z.array(z.string()).describe('What was written there.'),
});

export type Scaffold = z.infer<typeof scaffoldSchema>;

export const reports = { scaffold: scaffoldSchema };
