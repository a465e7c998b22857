import { relative } from 'node:path';
import * as z from 'zod';
import type { Defect, KeyPath, SetupChange, SetupFile, SetupHook, SetupPart } from '../../../sdk/index.js';
import { fields, json, markdown, setup } from '../../../sdk/kit/index.js';
import type { Place } from '../rules/reading.js';
import { EVENTS, GROUP_KEYS, HANDLER_KEYS, isComment, nearest } from './known-keys.js';
import { firingOf, matcherDefect } from './matchers.js';
import { listOr, objectOr, partAt, valueAt } from './parts.js';

const { flag, maybe, text } = fields;

const handlerSchema = z
  .object({
    type: text,
    command: text,
    args: maybe(z.array(z.string())),
    if: text,
    shell: text,
    server: text,
    tool: text,
    async: flag,
    asyncRewake: flag,
    onFailure: text,
  })
  .catch({});

const UNTRIED = new Map([
  ['prompt', 'A model decides what it does.'],
  ['agent', 'A model decides what it does.'],
  ['http', 'A server decides what it does, and harn cannot see that it was called.'],
  ['mcp_tool', 'An MCP tool decides what it does. Write a test of what it blocks.'],
]);

/** One word of the form without a shell, for a shell. Claude Code fills in only its own placeholders. */
const asWord = (word: string): string =>
  /^[\w./=-]+$/.test(word)
    ? word
    : `"${word.replace(/["\\`$]/g, '\\$&').replace(/\\\$\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_\w+))\}/g, '$$$1""')}"`;

/** The hooks at a place in a settings file, a plugin's file or front matter, and what of them the CLI passes over. */
export function readHooks(
  source: SetupFile,
  place: Place,
  at: KeyPath = ['hooks'],
): { hooks: SetupHook[]; others: SetupPart[] } {
  const found: ReturnType<typeof readHooks> = { hooks: [], others: [] };
  const misshapen = (path: KeyPath, name: string): void => {
    const instead =
      '"hooks": { "EVENT": [{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }] }';
    found.others.push(
      partAt(source, path, name, { reason: 'Claude Code ignores hooks of this shape.', instead }),
    );
  };
  const events = valueAt(source, at);
  if (events && !json.isObject(events) && String(events)) misshapen(at, 'the hooks');
  for (const [event, groups] of Object.entries(objectOr(events)).filter(([key]) => !isComment(key))) {
    if (groups && !Array.isArray(groups)) misshapen([...at, event], `the ${event} hooks`);
    for (const [index, group] of listOr(groups).entries()) {
      const path = [...at, event, index];
      const { hooks: handlers, matcher } = objectOr(group);
      if (!Array.isArray(handlers)) misshapen(path, `the ${event} hooks`);
      else found.others.push(...strayKeys(source, path, event, GROUP_KEYS, HANDLER_KEYS));
      for (const handlerAt of listOr(handlers).keys()) {
        found.hooks.push(
          readHandler(source, [...path, 'hooks', handlerAt], event, text.parse(matcher), place),
        );
        found.others.push(
          ...strayKeys(source, [...path, 'hooks', handlerAt], event, HANDLER_KEYS, GROUP_KEYS),
        );
      }
    }
  }
  return found;
}

function strayKeys(
  source: SetupFile,
  path: KeyPath,
  event: string,
  own: string[],
  neighbours: string[],
): SetupPart[] {
  return Object.keys(objectOr(valueAt(source, path)))
    .filter((key) => !own.includes(key) && !isComment(key))
    .map((key) => {
      const instead = nearest(key, own);
      const where = own === GROUP_KEYS ? 'in the hook itself, beside "type"' : 'beside "hooks"';
      const outcome = neighbours.includes(key)
        ? { reason: `Claude Code ignores it here. It belongs ${where}.` }
        : instead && {
            reason: 'Claude Code ignores it.',
            instead,
            mend: setup.renaming(source.file, [...path, key], instead),
          };
      return partAt(
        source,
        [...path, key],
        `the key ${key} of a ${event} hook`,
        outcome || 'harn does not know this key.',
      );
    });
}

function readHandler(
  source: SetupFile,
  path: KeyPath,
  event: string,
  matcher: string | undefined,
  place: Place,
): SetupHook {
  const {
    type,
    command,
    args,
    if: condition,
    server,
    tool,
    shell,
    async,
    asyncRewake,
    onFailure,
  } = handlerSchema.parse(valueAt(source, path));
  const firing = firingOf({ event, matcher, condition }, place);
  const isPowerShell = shell === 'powershell' && !args;
  const untried = isPowerShell ? 'It is a line of PowerShell.' : UNTRIED.get(type ?? '');
  const isFrontMatter = source.file.endsWith('.md');
  const set = isFrontMatter ? markdown.set : setup.set;
  const hook: SetupHook = {
    ...(type === 'mcp_tool' && { calls: `${server}/${tool}` }),
    file: source.file,
    line: source.lineOf([...path, 'command']),
    event,
    matcher,
    command: untried ? undefined : command && args ? [command, ...args].map(asWord).join(' ') : command,
    ...firing,
    isAsync: async || asyncRewake,
    blocksOnFailure: onFailure === 'block',
    untried,
    defect: handlerDefect(event, type) ?? firing.defect,
    rewrite: (current, line) =>
      Object.entries(args ? { command: '/bin/sh', args: ['-c', line] } : { command: line }).reduce(
        (text, [key, value]) => set({ file: source.file, text }, [...path, key], value),
        current,
      ),
  };
  // A plugin's hook starts at the plugin's folder, and one without a shell has no variables.
  const isOwn = !args && !/plugin/.test(relative(place.top, source.file));
  return {
    ...hook,
    anchor: isOwn ? setup.anchor(hook, place.host, '"$CLAUDE_PROJECT_DIR"') : undefined,
    defect: hook.defect && { ...hook.defect, mend: isFrontMatter ? undefined : mendOf(hook, path, type) },
  };
}

function mendOf(hook: SetupHook, path: KeyPath, type?: string): SetupChange | undefined {
  const { file, matcher, defect } = hook;
  const instead = defect?.instead;
  if (!instead) return undefined;
  if (EVENTS.includes(instead)) return setup.renaming(file, path.slice(0, -3), instead);
  if (!type)
    return setup.change(file, `give the hook ${hook.command} its type`, (now) =>
      valueAt(setup.open(now), path) ? setup.set(now, [...path, 'type'], 'command') : now.text,
    );
  return matcherDefect(matcher) ? setup.rematch(hook, instead) : undefined;
}

function handlerDefect(event: string, type: string | undefined): Defect | undefined {
  const instead = EVENTS.includes(event) ? undefined : nearest(event, EVENTS);
  if (instead) return { reason: `Claude Code has no event "${event}".`, instead };
  return type
    ? undefined
    : { reason: 'Claude Code ignores a hook without a type.', instead: '"type": "command"' };
}
