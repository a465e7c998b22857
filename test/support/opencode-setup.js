import { join, relative } from 'node:path';
import { opencode } from '../../src/public/adapters.ts';
import { hostWith } from './fake-host.js';

export const TOP = '/workspace';

/** The setup of a project whose files are given by relative paths, with the place that a fix is made for. */
export function placeOf(files, adapter = opencode) {
  const all = Object.entries(files).map(([path, content]) => [join(TOP, path), content]);
  const host = hostWith(Object.fromEntries(all), { cwd: TOP, home: '/home/me' });
  return { host, top: TOP, setup: adapter.guardrails.setup(host, TOP) };
}

/** An example in a line, such as "read .env in review". */
export const shown = (example) =>
  typeof example === 'string'
    ? example
    : `${example.kind} ${example.subject.replace(`${TOP}/`, '')}${example.in ? ` in ${example.in}` : ''}`;

/** The texts of the files after these changes. */
export function applied(files, changes) {
  const texts = {};
  for (const { file, apply } of changes) {
    const name = relative(TOP, file);
    const given = files[name] ?? '';
    texts[name] = apply(texts[name] ?? (typeof given === 'string' ? given : JSON.stringify(given)));
  }
  return texts;
}

/** A plugin whose guard has this body. */
export const guard = (body) =>
  `export const Guard = async () => ({\n  'tool.execute.before': async ({ tool }, { args }) => {\n    ${body}\n  },\n});\n`;

export const agentFile = (frontMatter) => `---\nmode: subagent\n${frontMatter}\n---\nHelp.\n`;
