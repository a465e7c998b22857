import type { Host, SetupText } from '../../index.js';

export function textOf(host: Host, file: string): SetupText | undefined {
  const text = host.readFile(file);
  if (text === undefined) return undefined;
  const mark = host.markOf?.(file);
  return { file, text, ...(mark && { mark }) };
}
