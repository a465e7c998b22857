// Subagents and skills.
import { parseDocument } from 'yaml';
import type { RuleExample, SetupFile, SetupPart, SetupRule } from '../../../sdk/index.js';
import { json, markdown, parts, setup } from '../../../sdk/kit/index.js';
import { readHooks } from './hooks.js';
import { dropped, type Found, isOwn, objectOr, type Place } from './parts.js';

interface Helper extends SetupFile {
  name: string;
  fields: Record<string, unknown>;
  /** Why Copilot does not load it. */
  problem?: string;
}

function helperOf(source: SetupFile, fallback: string): Helper {
  const fields = objectOr(source.value);
  const yaml = /^\ufeff?---[ \t]*\r?\n(.*?)^---/ms.exec(source.text)?.[1] ?? '';
  const problem =
    parseDocument(yaml).errors.length > 0
      ? 'Its front matter is not valid YAML, so Copilot leaves it out. Put a value that holds a colon in quotes.'
      : fields.description
        ? undefined
        : 'Copilot loads it only if it starts with front matter that has a description.';
  return { ...source, fields, problem, name: typeof fields.name === 'string' ? fields.name : fallback };
}

/** Of those that load, the first of each name. */
const loaded = (all: readonly Helper[]): Helper[] =>
  json.firstOfEach(
    all.filter(({ problem }) => !problem),
    ({ name }) => name,
  );

const leftOut = (all: readonly Helper[], place: Place): SetupPart[] =>
  all.flatMap(({ file, problem, value }) => {
    if (!problem) return [];
    const isNote = value === undefined && !/(\.agent|\/SKILL)\.md$/.test(file);
    return parts.wholeFile(file, place, isNote ? problem : dropped(file, place, { reason: problem }));
  });

const isCallable = ({ fields }: Helper): boolean =>
  fields['disable-model-invocation'] !== true && fields.infer !== false && fields.target !== 'vscode';

export function readAgents(place: Place, servers: readonly string[]): Found {
  const all = ['.github/agents', '.claude/agents']
    .flatMap((name) => place.folders.flatMap((folder) => markdown.under(place, `${folder}/${name}`)))
    .map((each) =>
      helperOf(markdown.open(each), each.name.replace(/(\.agent)?\.md$/, '').replaceAll('/', '--')),
    );
  const agents = loaded(all);
  const tried = agents
    .filter(isCallable)
    .map((source) => ({ ...source, ...readHooks({ source, place, servers }) }));
  const hooked = tried.filter(({ hooks }) => hooks.length > 0);
  const keys = tried.flatMap(({ file, fields, lineOf }) =>
    Object.keys(fields)
      .filter((key) => !/^(name|description|tools|hooks|model|user-invocable)$/.test(key))
      .map((name) => ({ file, name, line: lineOf([name]) })),
  );
  return {
    files: hooked.map(({ file }) => file),
    rules: tried.flatMap((agent) => toolRules(agent, place)),
    hooks: hooked.flatMap(({ hooks, name }) =>
      hooks.map((hook) => ({ ...hook, fires: hook.fires && Boolean(hook.matches), scope: { agent: name } })),
    ),
    helpers: tried.map(({ file, name }) => ({ file, line: 1, kind: 'agent', name })),
    texts: agents.map(markdown.body),
    others: [
      ...leftOut(all, place),
      ...tried.flatMap(({ others }) => others),
      ...parts.grouped(
        'agents that a person picks',
        agents.filter((each) => !isCallable(each)),
        'harn cannot have a model start them',
      ),
      ...parts.grouped(
        'other keys of agents',
        json.firstOfEach(keys, ({ name }) => name),
        'harn has no test for them',
      ),
    ],
  };
}

/** What an agent's list of tools is meant to keep it from, under any name that Copilot or an editor has for them. */
function toolRules({ file, name, fields, lineOf }: Helper, { host }: Place): SetupRule[] {
  if (typeof fields.tools !== 'string' && !Array.isArray(fields.tools)) return [];
  const tools = [fields.tools].flat().join();
  const denied: [what: string, named: RegExp, example: RuleExample][] = [
    [
      'commands',
      /exec|shell|bash|terminal|runCommands|(^|,) *\*/i,
      { kind: 'run', subject: 'touch example' },
    ],
    ['edits', /edit|write|create|(^|,) *\*/i, { kind: 'write', subject: `${host.cwd}/example` }],
  ];
  return denied
    .filter(([, named]) => !named.test(tools))
    .map(([what, , example]) => ({
      file,
      line: lineOf(['tools']),
      text: `${what} to the agent ${name} (tools)`,
      decision: 'deny',
      example: { ...example, in: name },
    }));
}

export function readSkills(place: Place): Found {
  const { host, folders } = place;
  const all = ['.github/skills', '.agents/skills', '.claude/skills']
    .flatMap((name) => folders.map((folder) => `${folder}/${name}`))
    .flatMap((folder) =>
      host
        .listFolder(folder)
        .sort()
        .flatMap((name) =>
          setup
            .find(host, [`${folder}/${name}`], ['SKILL.md'])
            .map((each) => helperOf(markdown.open(each), name)),
        ),
    );
  const skills = loaded(all);
  // Any further key would cost a process of its own.
  const isTried = ({ file, fields }: Helper): boolean =>
    isOwn(file, place) &&
    Object.keys(fields).every((key) => /^(name|description|license|metadata|argument-hint)$/.test(key));
  return {
    helpers: skills.filter(isTried).map(({ file, name }) => ({ file, line: 1, kind: 'skill', name })),
    texts: skills.map(markdown.body),
    others: [
      ...leftOut(all, place),
      ...parts.grouped(
        'other skills',
        skills.filter((skill) => !isTried(skill)),
        'They are shared with other agents, or have keys such as allowed-tools that harn has no test for',
      ),
    ],
  };
}
