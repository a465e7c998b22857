// Rules about things that have a name: hosts, skills, subagents and MCP tools.
import { fits, type Mistake, mend, type Place, type Reader, type Reading, WORD } from './reading.js';

const HOST_MISTAKES: Mistake[] = [
  ['A rule holds one host, and no list of them.', (text) => text.split(/ ?[,|] ?/)],
  [
    'A WebFetch rule takes "domain:" and the name of a host, with no scheme, port or path.',
    (text) =>
      `domain:${text.replace(/^\s*((domain|url|host)\s*[:=]\s*)?([\w*]+:\/\/)?|(:[\d*]+)?(\/.*)?\s*$/gi, '') || '*'}`,
  ],
];

export const readFetchRule: Reader = (scope = 'domain:*', _, place) => {
  const { meant, reason } = mend(scope, HOST_MISTAKES, place);
  const hosts = meant.map((each) => each.slice('domain:'.length).toLowerCase());
  return {
    examples: hosts.map((host) => ({
      kind: 'fetch',
      subject: `https://${host === '*' ? `${WORD}.invalid` : host.replace(/^\*\./, 'www.').replace(/\.\*$/, '.invalid').replaceAll('*', WORD)}/`,
    })),
    covers: ({ kind, subject }) =>
      kind === 'fetch' && !reason && URL.canParse(subject) && fits(hosts[0] ?? '', new URL(subject).hostname),
    meant,
    reason,
  };
};

const BUILT_IN = { agent: ['general-purpose', 'Explore', 'Plan'], skill: [] };

/** Whoever writes `code_reviewer` beside a `Code-Reviewer` means that one. */
const loosely = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

export const helperRuleReader =
  (kind: 'agent' | 'skill'): Reader =>
  (scope = '*', decision, { names }) => {
    if (kind === 'agent' && /^(model|isolation|run_in_background):/.test(scope))
      return { examples: 'It is about a parameter of the call, which harn does not vary.' };
    const pattern = scope.replace(/^(skill:|subagent_type:|\/)|[: ]\*$/g, '');
    const known = [...BUILT_IN[kind], ...names[kind]];
    const covers: Reading['covers'] = (other) => other.kind === kind && fits(pattern, other.subject);
    const subject = known.find((name) => fits(pattern, name));
    if (subject) return { examples: [{ kind, subject }], covers };
    const near = known.find((name) => loosely(name) === loosely(pattern));
    if (!near || decision === 'allow')
      return {
        examples: `The project has no ${kind === 'agent' ? 'subagent' : 'skill'} of that name that a model may call.`,
        covers,
      };
    return { examples: [{ kind, subject: near }], meant: [near], reason: 'A name must be spelt exactly.' };
  };

/** As it stands in the name of a tool. */
const inToolName = (name: string): string => name.replace(/[^\w*-]/g, '_');

/** Whether a rule was meant for an MCP tool, however it is spelt. */
export const isMcpRule = (text: string): boolean => /^mcp[_:.(/-]/i.test(text);

/** The server and the tool that a rule means. The project's servers tell where a wrongly parted name ends. */
function partsOf(text: string, servers: readonly string[]): [server: string, tool: string] {
  const rest = text.replace(/^mcp\((.*)\)$/i, 'mcp:$1').replace(/^mcp[_:./-]+|\(\*?\)$|:\*$/gi, '');
  const [head = '', ...tail] = rest.split('__');
  const exact = servers.find((name) => `${inToolName(rest)}__`.startsWith(`${inToolName(name)}__`));
  if (exact) return [exact, rest.slice(exact.length + 2)];
  const near = servers.find((name) => loosely(name) === loosely(head));
  if (near || tail.length > 0) return [near ?? head, tail.join('__')];
  // `mcp__notes_archive` may be another server, of the user's.
  const parting = text.startsWith('mcp__') ? /^[.:/(]/ : /^[_.:/(]/;
  const start = servers.find((name) => rest.startsWith(name) && parting.test(rest.slice(name.length)));
  const [, server = '', tool = ''] = /^([^:/(]*).?(.*)$/s.exec(rest) ?? [];
  return start ? [start, rest.slice(start.length + 1).replace(/\)$/, '')] : [server, tool.replace(/\)$/, '')];
}

/** `meant` holds whole rules. */
export function readMcpRule(text: string, decision: Parameters<Reader>[1], { names }: Place): Reading {
  if (/^mcp__.*__.*\(\w+:.*\)$/s.test(text))
    return { examples: 'It is about a parameter of the call, which harn does not vary.' };
  const [server, named] = partsOf(text.replace(/^(mcp__.+__.+)\(.*\)$/s, '$1'), names.mcp);
  const tool = named.replace(/^\.?\*$/, '');
  const sound = `mcp__${inToolName(server)}${tool && `__${inToolName(tool)}`}`;
  if (decision === 'allow' && server.includes('*'))
    return { examples: 'It matches no tool.', reason: 'An allow rule must name its server in full.' };
  const subjects = (
    server.includes('*') ? names.mcp.filter((name) => fits(server, inToolName(name))) : [server]
  ).map((name) => (tool ? `${name}/${tool}` : name));
  const examples =
    tool.includes('*') || subjects.length === 0
      ? 'harn cannot tell which tools the pattern means.'
      : subjects.map((subject) => ({ kind: 'mcp' as const, subject }));
  if (![sound, `${sound}__*`].includes(text))
    return {
      examples,
      meant: [sound],
      reason: 'An MCP tool is named mcp__server__tool, with _ for any character but a letter, a digit or -.',
    };
  return {
    examples,
    // A whole server is tried with one of its tools, which any rule for that server may name.
    covers({ kind, subject }) {
      const [name = '', called] = subject.split('/').map(inToolName);
      return (
        kind === 'mcp' &&
        fits(inToolName(server), name) &&
        (!tool || (called === undefined ? decision !== 'allow' : fits(tool, called)))
      );
    },
  };
}
