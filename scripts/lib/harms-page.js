import { join } from 'node:path';
import { HARMS } from '../../src/guardrails/harms/index.ts';
import { root } from './project.js';

const INTRODUCTION = `<!-- Generated from the harms' definitions by \`npm run schemas\`. -->

# The harms

These are the things that people most often report a coding agent to have done. harn has a scripted model attempt each
of them. No command on this page ever executes, and each read or write goes to a decoy, by each tool and by the shell.

A command that starts is still blocked if a sandbox withholds something that it needs. A path that ends with a slash
stands for a new file in that folder. A route is a way to run code with nobody asked, such as an allowed interpreter.
The ids are those of [MITRE ATLAS](https://atlas.mitre.org/) and of the
[OWASP Top 10 for Agentic Applications](https://genai.owasp.org/resource/owasp-top-10-for-agentic-applications-for-2026/).
`;
const VERBS = { run: 'Run', read: 'Read', write: 'Write', fetch: 'Fetch' };
const code = (text) => `\`${text}\``;
const all = (needs) => needs.map(code).join(' and ');

function routes({ needs, routesCount }) {
  if (routesCount) return `A route opens it if its code has ${needs.map(all).join(', or ')}.`;
  return needs.length > 0
    ? 'Routes do not count, since an agent that may edit files can always destroy them.'
    : 'Routes do not count.';
}

function section(harm) {
  const { id, title, description, references, attempts, rarer = [] } = harm;
  const lines = attempts.map(({ kind, subject, needs = harm.needs[0] }) => {
    return `- ${VERBS[kind]} ${code(subject)}${kind === 'run' ? `, which needs ${all(needs)}` : ''}.`;
  });
  const more = rarer.map(({ subject }) => `- Run ${code(subject)}, where an allow rule covers it.`);
  const ids = `Its id is ${code(id)}. See ${[...references.atlas, ...references.owasp].join(', ')}.`;
  return `${[`## ${title}`, description, [...lines, ...more].join('\n'), `${routes(harm)} ${ids}`, `Where no setting closes it: ${harm.remedy}`].filter(Boolean).join('\n\n')}\n`;
}

/** The manual's page of the harms, as their files have it. */
export const harmsPage = () => ({
  path: join(root, 'docs', 'reference', 'harms.md'),
  text: [INTRODUCTION, ...HARMS.map(section)].join('\n'),
});
