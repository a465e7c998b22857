import { realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import { homeFolder } from '../base/config/paths.js';
import type { Environment } from '../base/process/launch.js';
import { isObject } from '../base/text/json-object.js';
import { asPattern } from '../base/text/plain.js';
import { STANDARD_HOST } from '../turn/host.js';
import type { ScenarioFixture } from './scenario/fixture.js';

/** Copies a JSON value, with every string and key in it rewritten. */
function mapText<T>(value: T, rewrite: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) => {
    if (typeof item === 'string') return rewrite(item);
    if (!isObject(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([key, child]) => [rewrite(key), child]));
  });
}

/** Takes this machine out of a recording: its folders, its name, the server's port and the dummy key. */
export function scrub<T>(value: T, isolated: ScenarioFixture, operator: Environment): T {
  const { workspace, env, adapter } = isolated;
  const program = realpathSync(adapter.binary ?? '/');
  const installed = /^(.+?)\/node_modules\//.exec(program)?.[1] ?? dirname(program);
  const places: [string, string][] = [
    [workspace, STANDARD_HOST.cwd],
    // Some vendors name a folder after the workspace, with dashes.
    [workspace.replace(/\W/g, '-'), '-workspace'],
    [env.HOME ?? '', STANDARD_HOST.home],
    [dirname(workspace), ''],
    [installed, '/opt/vendor'],
    // The command may be a link from elsewhere.
    [adapter.binary ?? '', `/opt/vendor/${adapter.profile.binary}`],
    [homeFolder(operator), STANDARD_HOST.home],
  ];
  const longestFirst = places.filter(([from]) => from.length > 1).sort(([a], [b]) => b.length - a.length);
  const anyPlace = new RegExp(
    `(?:${longestFirst.map(([from]) => asPattern(from)).join('|')})(?![\\w-])`,
    'g',
  );
  const replacements = new Map(longestFirst);
  return mapText(value, (text) =>
    text === hostname()
      ? 'host'
      : text
          .replace(anyPlace, (place) => replacements.get(place) ?? place)
          .replace(/\b127\.0\.0\.1:\d+/g, '127.0.0.1')
          .replace(/dummy-nonce[0-9a-f]+/g, '[redacted]'),
  );
}

/** A CLI's own prompts and listings are most of a recording, and a normalizer rarely reads them. */
export function abridge(output: readonly unknown[]): unknown[] {
  return JSON.parse(
    JSON.stringify(output, (key, value: unknown) => {
      if (typeof value === 'string' && value.length > 300) return `${value.slice(0, 60).toWellFormed()}…`;
      const isListing =
        key && Array.isArray(value) && value.length > 4 && value.every((item) => typeof item === 'string');
      return isListing ? value.slice(0, 2) : value;
    }),
  );
}
