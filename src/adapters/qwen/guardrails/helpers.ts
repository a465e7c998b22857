// Subagents and skills.
import { basename } from 'node:path';
import type { FoundSetup, SetupFile, SetupPart, SetupPlace, SetupRule } from '../../../sdk/index.js';
import { json, markdown, parts, setup } from '../../../sdk/kit/index.js';
import { namesOf } from '../tools.js';
import { readHooks } from './hooks.js';
import { modeOf } from './mode.js';
import { limitsOf } from './tool-lists.js';

/** By the key that Qwen Code reads, what people write for it. */
const LISTS = {
  tools: /^(tools|allowed[-_]?tools)$/i,
  disallowedTools: /^(disallowed|denied|blocked)[-_]?tools$/i,
};
const PLAIN = /^(name|description|color|hooks|approvalMode|permissionMode)$/;
const FOREIGN_MODES = new Map<unknown, string>([
  ['acceptEdits', 'auto-edit'],
  ['auto', 'auto-edit'],
  ['bypassPermissions', 'yolo'],
]);

type Found = Required<
  Pick<FoundSetup, 'files' | 'rules' | 'hooks' | 'helpers' | 'texts' | 'agentModes' | 'others'>
>;

interface Helper extends SetupFile {
  kind: 'agent' | 'skill';
  /** Empty for a file that Qwen Code does not load. */
  name: string;
  fields: Record<string, unknown>;
  /** Why a model cannot start it in a test. */
  untried?: string;
}

function helperOf(kind: Helper['kind'], source: SetupFile): Helper {
  const fields = json.isObject(source.value) ? source.value : {};
  const name = fields.name && fields.description ? String(fields.name) : '';
  const isHidden =
    kind === 'skill' && (String(fields['disable-model-invocation']) === 'true' || fields.paths);
  const isOutside = kind === 'agent' && (fields.executor || fields.executionBackend === 'container');
  const untried = isOutside
    ? 'It runs in another program.'
    : isHidden
      ? 'A model cannot load it at will.'
      : undefined;
  return { ...source, kind, name, fields, untried };
}

export function findHelpers(place: SetupPlace): Helper[] {
  const { host } = place;
  const skillFolders = ['.qwen', '.agents'].map((name) => `${host.cwd}/${name}/skills`);
  const skills = skillFolders.flatMap((folder) =>
    setup.find(
      host,
      host
        .listFolder(folder)
        .sort()
        .map((name) => `${folder}/${name}`),
      ['SKILL.md'],
    ),
  );
  return json.firstOfEach(
    [
      ...markdown
        .under(place, `${host.cwd}/.qwen/agents`, 1)
        .map((each) => helperOf('agent', markdown.open(each))),
      ...skills.map((each) => helperOf('skill', markdown.open(each))),
    ],
    ({ kind, name, file }) => (name ? `${kind} ${name}` : file),
  );
}

function toolRules({ file, name, fields, lineOf }: Helper, { host }: SetupPlace): SetupRule[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const meant = Object.entries(LISTS).find(([, names]) => names.test(key))?.[0];
    if (!meant) return [];
    const entries = [value].flat().flatMap((each) => (typeof each === 'string' ? each.split(',') : []));
    return limitsOf(
      {
        file,
        line: lineOf([key]),
        where: `to the subagent ${name} (${key})`,
        entries: entries.map((each) => each.trim()),
        isOnly: meant === 'tools',
        agent: name,
        defectOf(written, tool) {
          if (key !== meant)
            return { reason: `Qwen Code ignores the key ${key} in a subagent.`, instead: meant };
          if (!written || namesOf(tool).slice(0, 2).includes(written)) return undefined;
          return { reason: `Unlike a rule, this list does not know the name ${written}.`, instead: tool };
        },
      },
      host,
    );
  });
}

function notLoaded({ file, value, untried, name, kind }: Helper, place: SetupPlace): SetupPart {
  if (name && untried) return parts.wholeFile(file, place, untried);
  if (value === undefined && /^(readme|index|_.*)\.md$/i.test(basename(file)))
    return parts.wholeFile(file, place, 'It has no front matter, so it is no subagent.');
  const reason = `Qwen Code loads a ${kind === 'agent' ? 'subagent' : kind} only if the file starts with front matter that has a name and a description.`;
  return parts.wholeFile(file, place, { reason });
}

export function readHelpers(found: readonly Helper[], place: SetupPlace): Found {
  const loaded = found
    .filter(({ name, untried }) => name && !untried)
    .map((helper) => ({
      ...helper,
      ...readHooks(helper, place.host),
      rules: helper.kind === 'agent' ? toolRules(helper, place) : [],
    }));
  const tried = loaded.filter(({ rules, hooks }) => rules.length + hooks.length > 0);
  const agents = loaded.filter(({ kind }) => kind === 'agent');
  const keys = loaded.flatMap(({ file, fields, kind, lineOf }) =>
    Object.keys(fields)
      .filter(
        (key) =>
          !PLAIN.test(key) && (kind === 'skill' || !Object.values(LISTS).some((names) => names.test(key))),
      )
      .map((name) => ({ file, name, line: lineOf([name]) })),
  );
  return {
    files: tried.map(({ file }) => file),
    rules: tried.flatMap(({ rules }) => rules),
    hooks: tried.flatMap(({ hooks, kind, name }) =>
      hooks.map((hook) => ({
        ...hook,
        fires: hook.fires && Boolean(hook.matches),
        scope: kind === 'agent' ? { agent: name } : { skill: name },
      })),
    ),
    helpers: tried.map(({ file, kind, name }) => ({ file, line: 1, kind, name })),
    texts: found.map(markdown.body),
    agentModes: agents.flatMap(({ file, name, fields, lineOf }) => {
      const line = lineOf([fields.approvalMode ? 'approvalMode' : 'permissionMode']);
      const mode = modeOf(fields.approvalMode ?? FOREIGN_MODES.get(fields.permissionMode), file, line);
      return mode ? { ...mode, agent: name } : [];
    }),
    others: [
      ...found.filter(({ name, untried }) => !name || untried).map((helper) => notLoaded(helper, place)),
      ...loaded.flatMap(({ others }) => others),
      ...parts.grouped(
        'subagents and skills without limits',
        loaded.filter((helper) => !tried.includes(helper)),
        'They have no hooks, and take away neither commands nor edits',
      ),
      ...parts.grouped(
        'other keys of subagents and skills',
        json.firstOfEach(keys, ({ name }) => name),
        'harn has no test for them',
      ),
    ],
  };
}
