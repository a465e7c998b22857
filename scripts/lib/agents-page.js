import { join } from 'node:path';
import { builtInAdapters } from '../../src/public/adapters.ts';
import { DEFINITIONS } from '../../src/rehearse/dimensions/index.ts';
import { GROUPS, groupOf } from '../../src/sdk/dimensions.ts';
import { asText, markdownTable } from './markdown-table.js';
import { root } from './project.js';

const WORDS = { supported: 'yes', partial: 'part', unsupported: 'no' };

const table = (head, rows) => markdownTable(head, rows).trimEnd();

function limitsOf({ profile: { id, displayName, note, capabilities } }) {
  const limits = DEFINITIONS.flatMap(({ name }) => {
    const { support, note } = capabilities[name] ?? {};
    return note ? `- \`${name}\` (${WORDS[support] ?? 'unknown'}): ${asText(note)}` : [];
  });
  return [`### ${displayName} (\`${id}\`)`, note && asText(note), limits.join('\n')]
    .filter(Boolean)
    .join('\n\n');
}

/** docs/reference/agents.md, from the built-in adapters' profiles. */
export function agentsPage() {
  const observed = builtInAdapters.filter(({ profile }) => profile.verified);
  const versions = builtInAdapters.map(({ profile: { id, displayName, verified }, optional, npmPackage }) => [
    `\`${id}\``,
    displayName,
    verified ? `${verified.version}, on ${verified.date}` : 'Never run',
    npmPackage ? `\`${npmPackage.name}\`` : 'None',
    optional ? 'When named or enabled' : 'Always',
  ]);
  const rows = GROUPS.flatMap((title) => [
    [`**${title}**`, ...observed.map(() => '')],
    ...DEFINITIONS.filter(({ name }) => groupOf(name) === title).map(({ name }) => [
      `\`${name}\``,
      ...observed.map(({ profile }) =>
        profile.notApplicable?.[name] ? 'n/a' : (WORDS[profile.capabilities[name]?.support] ?? '?'),
      ),
    ]),
  ]);
  const text = `<!-- Generated from the adapters' profiles by \`npm run schemas\`. -->

# What each agent can do

This page says what harn can do with each built-in agent. Each column was observed against a scripted model, on the
version and date below. harn's CI rehearses Claude Code and Codex again, and runs just one real test of each optional
agent. To see the same for the version that you have, run:

\`\`\`sh
harn adapter rehearse codex
\`\`\`

## Versions

${table(['Adapter', 'CLI', 'Observed version', 'npm package', 'In use'], versions)}

## Observed capabilities

"yes" is supported, "part" is supported with a limit, "no" is not supported, and "?" was not established.
[Dimensions](dimensions.md) explains each row. An adapter whose CLI was never run has no column.

${table(['Dimension', ...observed.map(({ profile }) => profile.id)], rows)}

## Limits and remarks

${builtInAdapters.map(limitsOf).join('\n\n')}
`;
  return { path: join(root, 'docs/reference/agents.md'), text };
}
