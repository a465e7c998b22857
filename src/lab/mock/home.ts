import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Environment } from '../../base/process/launch.js';
import { shellQuote } from '../../base/text/shell-word.js';
import type { Redirect } from '../../sdk/index.js';
import { findProgram } from '../../turn/binary/find-program.js';

/** Names the folder that holds the vendors' own files during a mock. */
export const HOME_VARIABLE = 'HARN_MOCK_HOME';

const XDG = ['XDG_CONFIG_HOME', 'XDG_CACHE_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME'];

/** What moves a CLI's files to `home`: the variables that it alone reads, and those that other programs read too. */
export function movingVariables(redirect: Redirect, home: string): Record<'own' | 'shared', Environment> {
  const all = Object.entries(
    redirect.homeVariables?.(home) ?? { HOME: home, ...Object.fromEntries(XDG.map((name) => [name])) },
  );
  const isShared = ([name]: [string, unknown]): boolean => name === 'HOME' || XDG.includes(name);
  return {
    own: Object.fromEntries(all.filter((entry) => !isShared(entry))) as Environment,
    shared: Object.fromEntries(all.filter(isShared)) as Environment,
  };
}

/** A line of shell that gives each of these variables its value in `env`. */
const setting = (names: readonly string[], env: Environment): string =>
  names
    .map((name) => (env[name] === undefined ? `unset ${name}` : `export ${name}=${shellQuote(env[name])}`))
    .join('; ');

/** The lines with which a launcher moves `shared` for its CLI, and hands it a SHELL, in `folder`, that moves them back. */
export function movingLines(shared: Environment, folder: string, operator: Environment): string {
  const names = [...Object.keys(shared), 'SHELL'];
  const real = operator.SHELL || findProgram('bash', operator) || '/bin/sh';
  const SHELL = join(folder, basename(real));
  mkdirSync(folder, { recursive: true });
  const script = `#!/bin/sh\n${setting(names, operator)}\nexec ${shellQuote(real)} "$@"\n`;
  writeFileSync(SHELL, script, { mode: 0o755 });
  return `${setting(names, { ...shared, SHELL })}\n`;
}

/** A launcher's lines for this mock alone. A mock or a rehearsal inside it has a home of its own. */
export const onlyWith = (home: string, lines: string): string =>
  lines && `if [ "$${HOME_VARIABLE}" = ${shellQuote(home)} ]; then\n${lines}fi\n`;

/** A CLI whose HOME is moved may start any shell, so each of its scripted commands first moves back by itself. */
export function inRealHome(redirect: Redirect, operator: Environment): Redirect {
  if (redirect.homeVariables) return redirect;
  const back = setting(['HOME', ...XDG.filter((name) => operator[name])], operator);
  return { ...redirect, shell: (command) => redirect.shell(`${back}; ${command}`) };
}
