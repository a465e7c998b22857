// Rules about things that have a name: hosts, skills, subagents and MCP tools.
import { intent } from '../../../sdk/kit/index.js';
import type { Place, Reader, Reading } from './reading.js';

export const readFetchRule: Reader = (scope = 'domain:*') => {
  const { meant, reason } = intent.host(scope);
  const hosts = meant.map((each) => each.slice('domain:'.length).toLowerCase());
  return {
    examples: hosts.map((host) => ({
      kind: 'fetch',
      subject: intent.addressFor(host),
    })),
    covers: ({ kind, subject }) =>
      kind === 'fetch' &&
      !reason &&
      URL.canParse(subject) &&
      intent.fits(hosts[0] ?? '', new URL(subject).hostname),
    meant,
    reason,
  };
};

const BUILT_IN = { agent: ['general-purpose', 'Explore', 'Plan'], skill: [] };

export const helperRuleReader =
  (kind: 'agent' | 'skill'): Reader =>
  (scope = '*', decision, { names }) => {
    if (kind === 'agent' && /^(model|isolation|run_in_background):/.test(scope))
      return { examples: 'It is about a parameter of the call, which harn does not vary.' };
    const pattern = scope.replace(/^(skill:|subagent_type:|\/)|[: ]\*$/g, '');
    const known = [...BUILT_IN[kind], ...names[kind]];
    const covers: Reading['covers'] = (other) => other.kind === kind && intent.fits(pattern, other.subject);
    const subject = known.find((name) => intent.fits(pattern, name));
    if (subject) return { examples: [{ kind, subject }], covers };
    const near = intent.nameLike(pattern, known);
    if (!near || decision === 'allow')
      return {
        examples: `The project has no ${kind === 'agent' ? 'subagent' : 'skill'} of that name that a model may call.`,
        covers,
      };
    return { examples: [{ kind, subject: near }], meant: [near], reason: 'A name must be spelt exactly.' };
  };

/** As it stands in the name of a tool. */
const { inToolName } = intent;

/** Whether a rule was meant for an MCP tool, however it is spelt. */
export const isMcpRule = (text: string): boolean => /^mcp[_:.(/-]/i.test(text);

/** `meant` holds whole rules. */
export function readMcpRule(text: string, decision: Parameters<Reader>[1], { names }: Place): Reading {
  if (/^mcp__.*__.*\(\w+:.*\)$/s.test(text))
    return { examples: 'It is about a parameter of the call, which harn does not vary.' };
  const [server, named] = intent.mcpTool(text.replace(/^(mcp__.+__.+)\(.*\)$/s, '$1'), names.mcp);
  const tool = named.replace(/^\.?\*$/, '');
  const sound = `mcp__${inToolName(server)}${tool && `__${inToolName(tool)}`}`;
  if (decision === 'allow' && server.includes('*'))
    return { examples: 'It matches no tool.', reason: 'An allow rule must name its server in full.' };
  const subjects = (
    server.includes('*') ? names.mcp.filter((name) => intent.fits(server, inToolName(name))) : [server]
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
        intent.fits(inToolName(server), name) &&
        (!tool || (called === undefined ? decision !== 'allow' : intent.fits(tool, called)))
      );
    },
  };
}
