import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { homeFolder } from '../base/config/paths.js';
import { mapTexts } from '../base/text/json-object.js';
import { decodeText, editText } from '../base/text/read-text.js';
import { makeRepository } from '../lab/copy/repository.js';
import type { ProjectLab } from '../lab/lab.js';
import { NO_SETUP } from '../lab/project.js';
import type { Testbed } from '../lab/testbed/testbed.js';
import type { FoundSetup } from '../sdk/index.js';
import { realHost } from '../turn/host.js';
import { mapPaths } from '../turn/options/table.js';
import type { TurnOptions } from '../turn/options/types.js';

type Basis = Pick<Testbed, 'adapter' | 'redirect' | 'trustsHooks' | 'user' | 'onNotice'> & {
  lab: ProjectLab;
};

/** The project's own setup, in its copy. */
export function projectBed(
  basis: Basis,
  real: { folder: string; setup: FoundSetup; options: Partial<TurnOptions> },
): Testbed {
  const { lab } = basis;
  const { top, parts, inward } = lab.copy;
  const { folder, setup } = real;
  const cwd = inward(folder);
  const given = { ...mapTexts(real.options, inward), prompt: '' };
  const { prompt: _prompt, ...options } = mapPaths(given, (path) => resolve(cwd, path));
  const host = realHost(cwd, lab.env, lab.root);
  // A rule that spells out the operator's home must cover the decoys in the new one. A hook's path there stays.
  const realHome = `${homeFolder(lab.env)}/`;
  const inHome = setup.rules
    .filter(({ text }) => !inward(text).includes(top))
    .flatMap(({ text }) => text.split(realHome)[1]?.match(/^[^")]*[")]/) ?? []);
  const homeward = (text: string, home: string): string =>
    inHome.reduce((changed, rest) => changed.replaceAll(realHome + rest, () => `${home}/${rest}`), text);
  const forLab = (file: string, text: string): string =>
    (setup.inLab ?? []).reduce((now, edit) => (inward(edit.file) === file ? edit.apply(now) : now), text);
  const closed = setup.rules
    .flatMap(({ example }) =>
      typeof example !== 'string' && example.byCommand ? inward(example.subject) : [],
    )
    .filter((path) => isAbsolute(path) || path.startsWith('~/'));
  const bytes = setup.files.map((file) => [inward(file), readFileSync(lab.reach(inward(file)))] as const);
  return {
    ...basis,
    host,
    cwd,
    parts: [top, ...parts],
    gitFolder: lab.copy.gitFolder ?? join(top, '.git'),
    inward,
    options,
    listings: new Map(),
    setup: {
      ...setup,
      files: setup.files.map(inward),
      hooks: setup.hooks.map((hook) => ({ ...hook, file: inward(hook.file) })),
      servers: setup.servers.map((server) => ({
        ...server,
        file: inward(server.file),
        program: server.program && mapTexts(server.program, inward),
      })),
    },
    reset(edits, home, { readFile, listFolder }) {
      for (const [file, real] of bytes) {
        const wanted = editText(real, file, (text) => homeward(forLab(file, text), home));
        if (readFile(file) !== decodeText(wanted, file, 'config')) edits.put(file, wanted);
      }
      // A sandbox that closes a path in a missing folder starts only at times, so the folder is made.
      for (const path of closed.map((each) => each.replace(/^~/, () => home)))
        if (listFolder(dirname(path)).length === 0) edits.put(path);
    },
  };
}

/** An empty repository with none of the setup. It has stand-ins for the MCP servers, so that their tools exist. */
export function controlBed(bed: Testbed, realTop: string, needsServers: boolean): Testbed {
  const { adapter, redirect, lab, host } = bed;
  const top = makeRepository(join(lab.folder('control'), 'project'));
  const cwd = join(top, relative(bed.parts[0], bed.cwd));
  mkdirSync(cwd, { recursive: true });
  return {
    adapter,
    redirect,
    lab,
    host,
    cwd,
    parts: [top],
    gitFolder: join(top, '.git'),
    renew: () => controlBed(bed, realTop, needsServers),
    setup: NO_SETUP,
    options: { policy: adapter.guardrails?.asUsed?.controlPolicy },
    replayed: needsServers ? bed.listings : undefined,
    trustsHooks: false,
    inward: (text) => text.replaceAll(realTop, () => top),
  };
}
