// A skill can grant tools and add hooks. So under a sandbox the model loads only skills that it cannot have written.
import { join } from 'node:path';
import type { Host } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { findSkills } from '../guardrails/skills.js';
import { repositoryOf } from '../settings.js';

const topOf = (host: Host): string => repositoryOf(host)?.top ?? host.cwd;

/** Where the project's skills, commands and subagents really lie, if a link leads there from `.claude`. */
export function linkedDefinitions(host: Host): string[] {
  const places = setup
    .folders(host, topOf(host))
    .flatMap((folder) => ['skills', 'commands', 'agents'].map((name) => join(folder, '.claude', name)))
    .flatMap((folder) => {
      const names = host.listFolder(folder);
      return names.length > 0 ? [folder, ...names.map((name) => join(folder, name))] : [];
    });
  return places
    .map((path) => host.realPath(path))
    .filter((real) => !/\/\.claude\/(skills|commands|agents)(\/|$)/.test(real));
}

/** `atStart` has the skills that the CLI knew before the model acted. A skill's hooks would run outside the sandbox. */
export function isConfinedSkill(given: unknown, atStart: readonly string[], host: Host): boolean {
  const wanted = String(given).trim().replace(/^\//, '');
  return (
    atStart.includes(wanted) &&
    !findSkills({ host, top: topOf(host) }).some(
      ({ name, fields }) => fields.hooks && [name, fields.name].includes(wanted),
    )
  );
}
