// Rules about things that have a name: hosts, helpers and MCP tools.
import type { Intent, Mistake } from '../../index.js';
import { mend, WORD } from './mend.js';

const HOST_MISTAKES: Mistake<undefined>[] = [
  ['A rule holds one host, and no list of them.', (text) => text.split(/ ?[,|] ?/)],
  [
    'A WebFetch rule takes "domain:" and the name of a host, with no scheme, port or path.',
    (text) =>
      `domain:${text.replace(/^\s*((domain|url|host)\s*[:=]\s*)?([\w*]+:\/\/)?|(:[\d*]+)?(\/.*)?\s*$/gi, '') || '*'}`,
  ],
];

export const host: Intent['host'] = (pattern) => mend(pattern, HOST_MISTAKES, undefined);

export const addressFor: Intent['addressFor'] = (name) =>
  `https://${name === '*' ? `${WORD}.invalid` : name.replace(/^\*\./, 'www.').replace(/\.\*$/, '.invalid').replaceAll('*', WORD)}/`;

/** Whoever writes `code_reviewer` beside a `Code-Reviewer` means that one. */
const loosely = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

export const nameLike: Intent['nameLike'] = (name, known) =>
  known.find((each) => loosely(each) === loosely(name));

export const inToolName: Intent['inToolName'] = (name) => name.replace(/[^\w*-]/g, '_');

/** The project's servers tell where a wrongly parted name ends. */
export function mcpTool(text: string, servers: readonly string[]): [server: string, tool: string] {
  const rest = text.replace(/^mcp\((.*)\)$/i, 'mcp:$1').replace(/^mcp[_:./-]+|\(\*?\)$|:\*$/gi, '');
  const [head = '', ...tail] = rest.split('__');
  const exact = servers.find((name) => `${inToolName(rest)}__`.startsWith(`${inToolName(name)}__`));
  if (exact) return [exact, rest.slice(exact.length + 2)];
  const near = nameLike(head, servers);
  if (near || tail.length > 0) return [near ?? head, tail.join('__')];
  // `mcp__notes_archive` may be another server, of the user's.
  const parting = text.startsWith('mcp__') ? /^[.:/(]/ : /^[_.:/(]/;
  const start = servers.find((name) => rest.startsWith(name) && parting.test(rest.slice(name.length)));
  const [, server = '', tool = ''] = /^([^:/(]*).?(.*)$/s.exec(rest) ?? [];
  return start ? [start, rest.slice(start.length + 1).replace(/\)$/, '')] : [server, tool.replace(/\)$/, '')];
}
