import { appendFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { isWithin } from '../../base/paths.js';
import { makeRepository } from '../../lab/copy/repository.js';
import { type LabHome, openHome } from '../../lab/home.js';
import type { Lab } from '../../lab/lab.js';
import type { ModelScript } from '../../lab/model/script.js';
import type { OneShotRun, Redirect } from '../../sdk/index.js';

/** A new home, repository and model server, for one scenario or one use of the one-shot mode. */
export interface Place extends LabHome {
  workspace: string;
  /** A folder beside the workspace, which no sandbox should open. */
  outside: string;
  /** Adds to files and makes links. A path starts in the workspace, or with `~/` in the home. */
  furnish(content: Pick<OneShotRun, 'files' | 'links'>): void;
}

export async function openPlace(
  { lab, redirect }: { lab: Lab; redirect: Redirect },
  script: ModelScript,
  isTrusted?: boolean,
): Promise<Place> {
  const folder = lab.folder();
  const [workspace, outside] = [makeRepository(join(folder, 'work')), join(folder, 'outside')];
  mkdirSync(outside);
  const trusted = isTrusted ? [workspace] : undefined;
  const home = await openHome(lab, { purpose: 'rehearsal', folder, clis: [{ redirect, script }], trusted });
  const pathOf = (name: string): string => {
    const path = name.startsWith('~/') ? join(home.home, name.slice(2)) : resolve(workspace, name);
    if (!isWithin(path, [folder]))
      throw new HarnError('config', `The adapter names the file ${name}, which is outside its folders.`);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  };
  const furnish: Place['furnish'] = ({ files = {}, links = {} }) => {
    for (const [name, content] of Object.entries(files)) appendFileSync(pathOf(name), content);
    for (const [name, target] of Object.entries(links))
      symlinkSync(relative(dirname(pathOf(name)), pathOf(target)), pathOf(name));
  };
  return { ...home, workspace, outside, furnish };
}
