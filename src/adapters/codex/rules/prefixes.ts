import { join } from 'node:path';
import * as z from 'zod';
import type { Host, PolicyDecision, SetupEntry, SetupText } from '../../../sdk/index.js';
import { fields, setup } from '../../../sdk/kit/index.js';
import { type Call, callsIn } from '../starlark/statements.js';

const DECISIONS = new Map<string, PolicyDecision>([
  ['allow', 'allow'],
  ['prompt', 'ask'],
]);

const words = z.array(z.string()).min(1);
const ruleSchema = z.object({
  pattern: z.array(z.union([z.string().transform((word) => [word]), words])).min(1),
  decision: z.string().nullish(),
  match: fields.listOf(z.union([z.string(), words])),
});

export interface PrefixRule extends SetupEntry {
  /** The choices for each word. */
  pattern: string[][];
  /** The decision in Codex's word. */
  said: string;
  decision: PolicyDecision;
  /** Its author's examples. */
  match: (string | string[])[];
  written?: Call['written'];
}

/** The rules files in these of Codex's config folders. */
export const ruleFiles = (host: Host, folders: string[]): SetupText[] =>
  folders
    .map((folder) => join(folder, 'rules'))
    .flatMap((folder) =>
      setup.find(
        host,
        [folder],
        host.listFolder(folder).filter((name) => name.endsWith('.rules')),
      ),
    );

/** What a rules file declares. `unread` has the statements that harn cannot follow, which may hold any rule. */
export function readRulesFile({ file, text }: SetupText): {
  rules: PrefixRule[];
  unread: { line: number; text: string }[];
  otherCalls: Call[];
} {
  const source = text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  const { calls, unread } = callsIn(source, ['prefix_rule', 'network_rule', 'host_executable']);
  const rules: PrefixRule[] = [];
  for (const { args, named, line, written } of calls.filter(({ name }) => name === 'prefix_rule')) {
    const [pattern, decision, match] = args;
    const rule = ruleSchema.safeParse({ pattern, decision, match, ...Object.fromEntries(named) }).data;
    const said = rule?.decision ?? 'allow';
    if (rule) rules.push({ ...rule, file, line, written, said, decision: DECISIONS.get(said) ?? 'deny' });
    else unread.push({ line, text: source.split('\n')[line - 1]?.trim() ?? '' });
  }
  return { rules, unread, otherCalls: calls.filter(({ name }) => name !== 'prefix_rule') };
}
