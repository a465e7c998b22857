import { basename } from 'node:path';
import type { Defect, RuleExample, SetupFile, SetupPart, SetupRule } from '../../../sdk/index.js';
import { json, markdown, setup } from '../../../sdk/kit/index.js';
import { matchesCommand } from '../rules/commands.js';
import { type Place, WORD } from '../rules/reading.js';
import { parseRule } from '../rules/syntax.js';
import { ruleMeant } from '../rules/tool-names.js';
import { readHooks } from './hooks.js';
import { type Found, grouped, objectOr, wholeFile } from './parts.js';

/** By the key that Claude Code reads, what people write for it. */
const LISTS = {
  tools: /^(tools|allowed[-_]?tools)$/i,
  disallowedTools: /^((disallowed|denied|blocked)[-_]?tools|read[-_]?only)$/i,
};
const HARMLESS = /^(name|description|model|color|effort|hooks)$/;

export interface Subagent extends SetupFile {
  name: string;
  fields: Record<string, unknown>;
}

/** The nearest of one name counts. A file that is no subagent has no `name`. */
export function findSubagents(place: Pick<Place, 'host' | 'top'>): Subagent[] {
  const all = setup
    .folders(place.host, place.top)
    .flatMap((folder) => markdown.under(place, `${folder}/.claude/agents`))
    .map(markdown.open)
    .map((source) => {
      const fields = objectOr(source.value);
      return {
        ...source,
        fields,
        name: typeof fields.name === 'string' && fields.description ? fields.name : '',
      };
    });
  return json.firstOfEach(all, (agent) => agent.name || agent);
}

export function readSubagents(found: readonly Subagent[], place: Place): Found {
  const agents = found
    .filter(({ name }) => name)
    .map((agent) => ({ ...agent, rules: toolRules(agent, place), ...readHooks(agent, place) }));
  const isTried = ({ rules, hooks, fault }: (typeof agents)[number]): boolean =>
    rules.length + hooks.length > 0 || Boolean(fault);
  const isRead = (key: string): boolean =>
    HARMLESS.test(key) || Object.values(LISTS).some((names) => names.test(key));
  const untriedKeys = agents.flatMap(({ file, fields, lineOf }) =>
    Object.keys(fields)
      .filter((key) => !isRead(key))
      .map((name) => ({ file, name, line: lineOf([name]) })),
  );
  return {
    files: agents.filter(({ hooks }) => hooks.length > 0).map(({ file }) => file),
    rules: agents.flatMap(({ rules }) => rules),
    hooks: agents.flatMap(({ hooks, name }) =>
      hooks.map((hook) => ({ ...hook, fires: hook.fires && Boolean(hook.matches), scope: { agent: name } })),
    ),
    helpers: agents.filter(isTried).map(({ file, name }) => ({ file, line: 1, kind: 'agent', name })),
    texts: agents.map(markdown.body),
    others: [
      ...found.filter(({ name }) => !name).map((source) => notLoaded(source, place)),
      ...agents.flatMap(({ others }) => others),
      ...grouped(
        'subagents without limits',
        agents.filter((agent) => !isTried(agent)),
        'They have no hooks, and may run commands and edit files',
      ),
      ...grouped(
        'other keys of subagents',
        json.firstOfEach(untriedKeys, ({ name }) => name),
        'harn has no test for them',
      ),
    ],
  };
}

function notLoaded({ file, value }: Subagent, place: Place): SetupPart {
  const isNote =
    value === undefined &&
    (/^([A-Z_-]+|_.*|readme|index)\.md$/.test(basename(file)) || !/\/agents\/[^/]+$/.test(file));
  const reason =
    'Claude Code loads a subagent only if the file starts with front matter that has a name and a description.';
  return wholeFile(file, place, isNote ? 'It has no front matter, so it is no subagent.' : { reason });
}

/** A list is YAML's, or names parted by commas or spaces. */
const namesIn = (list: unknown): string[] =>
  [list ?? []]
    .flat()
    .join()
    .match(/[^\s,()[\]"']+(\([^)]*\))?/g) ?? [];

/** What a subagent's lists of tools are meant to keep it from: running commands, and changing files. */
function toolRules({ file, name, fields, lineOf }: Subagent, { host }: Place): SetupRule[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const meant = Object.entries(LISTS).find(([, names]) => names.test(key))?.[0];
    if (!meant || value === false || (typeof value === 'object' && value && !Array.isArray(value))) return [];
    const written = value === true ? ['Write', 'Edit'] : namesIn(value);
    const entries = written.map((each) => ({
      ...parseRule(each),
      tool: ruleMeant(parseRule(each).tool).tool,
    }));
    const isListed = (tool: string): boolean =>
      entries.some((entry) => entry.tool === tool || entry.tool === '*');
    const lacks = (tool: string): boolean => isListed(tool) === (meant === 'disallowedTools');
    const ignored =
      key === meant
        ? undefined
        : {
            reason: `Claude Code ignores the key ${key} in a subagent.`,
            instead: value === true ? 'disallowedTools: Write, Edit, NotebookEdit' : meant,
          };
    const rule = (what: string, example: RuleExample, defect: Defect | undefined = ignored): SetupRule => ({
      file,
      line: lineOf([key]),
      text: `${what} to the subagent ${name} (${key})`,
      decision: 'deny',
      example: { ...example, in: name },
      defect,
    });
    const run: RuleExample = { kind: 'run', subject: `touch ${WORD}` };
    const scopes = entries.filter(({ tool }) => tool === 'Bash').map(({ scope = '*' }) => scope);
    const isNarrowed =
      meant === 'tools' && scopes.length > 0 && !scopes.some((scope) => matchesCommand(scope, run.subject));
    const whole = {
      reason:
        'A pattern in this list narrows nothing: the subagent gets the whole tool. A hook in its front matter can narrow it.',
    };
    return [
      ...(lacks('Bash') ? [rule('Bash', run)] : []),
      ...(isNarrowed ? [rule('other commands', run, ignored ?? whole)] : []),
      ...(lacks('Write') && lacks('Edit')
        ? [rule('edits', { kind: 'write', subject: `${host.cwd}/${WORD}` })]
        : []),
    ];
  });
}
