import type { Helpers } from '../index.js';

type Uses = Helpers['uses'];

export const list: Uses['list'] = (table) =>
  Object.entries(table).map(([name, use]) =>
    typeof use === 'function' ? { name, run: use } : { name, ...use },
  );

export const words: Uses['words'] = (parts, ...values) =>
  parts.flatMap((part, at) => [part.match(/\S+/g) ?? [], values[at] ?? []].flat());

export const hooksFile: Uses['hooksFile'] = (commands, more) => {
  const hooks = Object.entries(commands).map(([event, command]) => [
    event,
    [{ hooks: [{ type: 'command', command }] }],
  ]);
  return JSON.stringify({ hooks: Object.fromEntries(hooks), ...more });
};
