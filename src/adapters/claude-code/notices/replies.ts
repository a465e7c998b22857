import * as z from 'zod';
import { fields } from '../../../sdk/kit/index.js';
import { settingsSchema } from '../settings.js';

const { flag, listOf, maybe, objectOf, text } = fields;

/** What `get_settings`, `list_permission_rules` and `mcp_status` answer between them. An older build says less. */
export const setupSchema = z.object({
  sources: maybe(z.array(z.object({ source: text, settings: settingsSchema.catch({}) }))),
  errors: listOf(z.object({ file: text, path: text, message: text })),
  applied: objectOf({ model: text, effort: maybe(z.string().nullable()) }),
  state: objectOf({ rules: listOf(z.object({ behavior: text, source: text })), managedOnly: flag }),
  mcpServers: listOf(z.object({ name: z.string() })),
});

export type Setup = z.infer<typeof setupSchema>;
