import type { Environment } from '../process/launch.js';
import { isObject, tryParse } from '../text/json-object.js';

/** The executables that an enclosing harn is testing, by adapter id, as JSON. */
const VARIABLE = 'HARN_NAMED_BUILDS';

export function namedBuilds(env: Environment): Record<string, string> {
  const value = tryParse(env[VARIABLE]);
  const entries = Object.entries(isObject(value) ? value : {});
  return Object.fromEntries(entries.flatMap(([id, path]) => (typeof path === 'string' ? [[id, path]] : [])));
}

/** The variable that has a nested harn run the builds that a flag named. PATH alone would lose to a pin or a `binary`. */
export function passNamedBuilds(
  adapters: readonly { profile: { id: string }; binary?: string; isNamed?: boolean }[],
  env: Environment,
): Environment {
  const named = adapters.filter(({ isNamed }) => isNamed).map(({ profile, binary }) => [profile.id, binary]);
  const builds = { ...namedBuilds(env), ...Object.fromEntries(named) };
  return Object.keys(builds).length > 0 ? { [VARIABLE]: JSON.stringify(builds) } : {};
}
