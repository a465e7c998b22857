import type { HookRun } from './record.js';

/** Names under which people expect to be handed the call. */
const CALL_VARIABLE =
  /(?:\$\{?|environ(?:\.get\(|\[)\\?['"]|getenv\(\\?['"]|env\.)((?:[A-Z]+_)?TOOL_(?:INPUT|ARGS|NAME|PARAMS)\w*|[A-Z]+_FILE_PATHS?)\b/g;
const READS_INPUT = /stdin|\$\(cat\)|`cat`|\bread\s|readFileSync\(0|(^|[;&(]\s*)jq\b/m;

/** A variable from which a hook takes its call, though it was seen not to be set. Such a hook never sees a call. */
export function unsetVariableOf(source: string, runs: readonly HookRun[]): string | undefined {
  if (READS_INPUT.test(source) || runs.length === 0) return undefined;
  return [...source.matchAll(CALL_VARIABLE)]
    .map(([, name = '']) => name)
    .find(
      (name) =>
        ![source, ...runs.map(({ variables = `${name}=` }) => variables)].some((text) =>
          text.includes(`${name}=`),
        ),
    );
}
