import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isWithin } from '../base/paths.js';
import type { Environment } from '../base/process/launch.js';
import type { Redirect, RedirectTarget } from '../sdk/index.js';
import { realHost } from '../turn/host.js';

/**
 * Writes one CLI's files into the target's home, and gives its variables.
 * With `operator`, the settings of that environment's user are carried over, without their credentials.
 */
export function furnishHome(redirect: Redirect, target: RedirectTarget, operator?: Environment): Environment {
  const { env = {}, files } = redirect.configure(target);
  const user = operator && redirect.userSettings?.(realHost(process.cwd(), operator), target);
  const place = (name: string): string => {
    const path = resolve(target.home, name);
    if (!isWithin(path, [target.home]))
      throw new Error(`The adapter's redirect names ${name}, which is outside its home.`);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  };
  // Links are followed, since through one the CLI could write to the original.
  for (const [name, source] of Object.entries(user?.copies ?? {}))
    if (existsSync(source))
      cpSync(source, place(name), { recursive: true, dereference: true, filter: existsSync });
  for (const [name, content] of Object.entries({ ...files, ...user?.files }))
    writeFileSync(place(name), content);
  return env;
}
