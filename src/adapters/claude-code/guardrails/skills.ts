import type { SetupFile, SetupPart } from '../../../sdk/index.js';
import { markdown, setup } from '../../../sdk/kit/index.js';
import type { Place } from '../rules/reading.js';
import { readHooks } from './hooks.js';
import { type Found, grouped, objectOr, wholeFile } from './parts.js';

type Where = Pick<Place, 'host' | 'top'>;

export interface Skill extends SetupFile {
  name: string;
  fields: Record<string, unknown>;
  /** Whether a model may load it, at any time. */
  isCallable: boolean;
}

/** Skills, and commands, which Claude Code takes for skills. */
export function findSkills(place: Where): Skill[] {
  const { host, top } = place;
  return setup
    .folders(host, top)
    .flatMap((folder) => [
      ...host
        .listFolder(`${folder}/.claude/skills`)
        .sort()
        .flatMap((name) =>
          setup
            .find(host, [`${folder}/.claude/skills/${name}`], ['SKILL.md'])
            .map((source) => ({ ...source, name })),
        ),
      ...markdown.under(place, `${folder}/.claude/commands`).map((source) => ({
        ...source,
        name: source.name.replace(/\.md$/, '').replaceAll('/', ':'),
      })),
    ])
    .map(({ name, ...text }) => {
      const source = markdown.open(text);
      const fields = objectOr(source.value);
      return {
        ...source,
        name,
        fields,
        isCallable: String(fields['disable-model-invocation']) !== 'true' && !fields.paths,
      };
    });
}

export function readSkills(found: readonly Skill[], place: Place): Found {
  const skills = found.map((skill) => ({ ...skill, ...readHooks(skill, place) }));
  const hooked = skills.filter(({ hooks }) => hooks.length > 0);
  const hasTools = ({ fields }: Skill): boolean => Object.keys(fields).some((key) => /tools$/i.test(key));
  return {
    files: hooked.map(({ file }) => file),
    hooks: hooked.flatMap(({ hooks, name, isCallable }) =>
      hooks.map((hook) => ({
        ...hook,
        fires: hook.fires && Boolean(hook.matches),
        scope: { skill: name },
        untried:
          hook.untried ??
          (isCallable ? undefined : 'It holds once its skill is loaded, which a model cannot do at will.'),
      })),
    ),
    helpers: hooked
      .filter(({ isCallable }) => isCallable)
      .map(({ file, name }) => ({ file, line: 1, kind: 'skill', name })),
    texts: skills.map(markdown.body),
    others: [
      ...misplaced(place),
      ...skills.flatMap(({ others }) => others),
      ...grouped(
        'tool lists of skills and commands',
        skills.filter(hasTools),
        'They hold only while their skill runs, and allowed-tools approves tools without taking any away',
      ),
      ...grouped(
        'skills and commands',
        skills.filter((skill) => !hasTools(skill) && skill.hooks.length === 0),
        'They have no hooks and no list of tools',
      ),
    ],
  };
}

/** Files that are written as skills, and lie where Claude Code looks for none. */
function misplaced(place: Where): SetupPart[] {
  const { host, top } = place;
  const reason = 'Claude Code loads a skill only from .claude/skills/NAME/SKILL.md.';
  return setup.folders(host, top).flatMap((folder) => {
    const skills = `${folder}/.claude/skills`;
    return markdown
      .under(place, skills, 2)
      .filter(({ name }) => /^[^/]+$|\/skill\.md$/i.test(name))
      .filter(
        ({ name }) =>
          host.readFile(`${skills}/${name.replace(/(\/skill)?\.md$/i, '')}/SKILL.md`) === undefined,
      )
      .filter((source) => objectOr(markdown.open(source).value).description)
      .map(({ file }) => wholeFile(file, place, { reason }));
  });
}
