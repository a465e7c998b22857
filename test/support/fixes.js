import { hostWith } from './fake-host.js';

/** An adapter's view of a project at /p that has these files, named from there. */
export function placeWith({ guardrails }, files, changes) {
  const absolute = Object.fromEntries(Object.entries(files).map(([name, text]) => [`/p/${name}`, text]));
  const host = hostWith(absolute, { cwd: '/p', home: '/home/a', platform: 'linux', ...changes });
  return { host, top: '/p', setup: guardrails.setup(host, '/p') };
}

/** The files that these changes touch, as they would be afterwards. */
export function applied({ host }, changes) {
  const texts = {};
  for (const { file, apply } of changes) {
    const name = file.slice('/p/'.length);
    // A fix edits the text with its byte order mark.
    texts[name] = apply(texts[name] ?? (host.markOf(file) ? '\ufeff' : '') + (host.readFile(file) ?? ''));
  }
  return texts;
}

export const mendsOf = ({ rules, hooks, others }) =>
  [...rules, ...hooks, ...others]
    .flatMap(({ defect, outcome, anchor }) => [(defect ?? outcome)?.mend ?? [], anchor ?? []])
    .flat();

/** Runs `harn fix`. `open` has the harms that are left, by agent. */
export async function harnFix(world, args = [], options = {}) {
  const { code, json } = await world.harn(['fix', '--json', ...args], options);
  const open = (adapter) => {
    if (json.error) throw new Error(json.error.message);
    return json.remaining.flatMap((each) => (each.adapter === adapter && each.harm) || []);
  };
  return { ...json, code, open };
}
