import * as z from 'zod';
import type { Defect, KeyPath, SetupFile, SetupHook, SetupPart } from '../../../sdk/index.js';
import { fields, markdown, parts, setup, shell } from '../../../sdk/kit/index.js';
import { EVENTS, firingOf, isAboutTools } from './matchers.js';
import { dropped, isOwn, listOr, misspelt, objectOr, type Place } from './parts.js';

const { listOf, text } = fields;

const KEYS =
  `type matcher hooks bash powershell command linux osx windows exec args cwd env timeoutSec timeout url
  headers allowedEnvVars prompt`.split(/\s+/);

const handlerSchema = z.object({ type: text, exec: text, args: listOf(z.string()), powershell: text });

export interface Hooks {
  hooks: SetupHook[];
  others: SetupPart[];
  /** Entries that Copilot takes for invalid. A file of hooks loses only those, and a settings file is dropped whole. */
  invalid: SetupPart[];
  /** For which any file is dropped whole. */
  misshapen?: SetupPart;
}

interface Where {
  source: SetupFile;
  place: Place;
  servers: readonly string[];
}

/** The hooks of a file. A handler may stand by itself, or in a group as Claude Code has it. */
export function readHooks(where: Where): Hooks {
  const { source, place } = where;
  const found: Hooks = { hooks: [], others: [], invalid: [] };
  for (const [event, list] of Object.entries(objectOr(parts.valueAt(source, ['hooks'])))) {
    if (EVENTS.includes(event) && !Array.isArray(list))
      found.misshapen ??= parts.partAt(source, ['hooks', event], `the ${event} hooks`, {
        reason: `Copilot drops the whole file in silence, since "${event}" is not a list.`,
      });
    for (const [index, entry] of listOr(list).entries()) {
      const group = ['hooks', event, index];
      const { hooks: nested } = objectOr(entry);
      for (const path of Array.isArray(nested) ? nested.map((_, at) => [...group, 'hooks', at]) : [group]) {
        const { hook, invalid } = readHandler(where, event, group, path);
        found.hooks.push(hook);
        if (invalid) found.invalid.push(parts.partAt(source, path, `a ${event} hook`, invalid));
        if (isOwn(source.file, place)) found.others.push(...strayKeys(source, path, event));
      }
    }
  }
  return found;
}

const strayKeys = (source: SetupFile, path: KeyPath, event: string): SetupPart[] =>
  Object.keys(objectOr(parts.valueAt(source, path)))
    .filter((key) => !KEYS.includes(key) && !parts.isComment(key))
    .map((key) => {
      const defect = misspelt(source, [...path, key], KEYS, 'Copilot ignores it.');
      const outcome = defect.instead ? defect : 'harn does not know this key.';
      return parts.partAt(source, [...path, key], `the key ${key} of a ${event} hook`, outcome);
    });

function readHandler(
  { source, place, servers }: Where,
  event: string,
  group: KeyPath,
  path: KeyPath,
): { hook: SetupHook; invalid?: Defect } {
  const { file } = source;
  const written = objectOr(parts.valueAt(source, path));
  const { type = 'command', exec, args, powershell } = handlerSchema.parse(written);
  const key = [place.host.platform === 'darwin' ? 'osx' : 'linux', 'bash', 'command'].find((name) =>
    text.parse(written[name]),
  );
  const command = exec ? [exec, ...args].map(shell.word).join(' ') : key && text.parse(written[key]);
  const matcherAt = [...('matcher' in written ? path : group), 'matcher'];
  const matcher = text.parse(parts.valueAt(source, matcherAt));
  const set = file.endsWith('.md') ? markdown.set : setup.set;
  const { defect: dead, ...firing } = firingOf(event, matcher, servers);
  const { instead } = dead ?? {};
  const mend =
    instead === undefined
      ? undefined
      : setup.change(file, `match ${instead} in place of "${matcher}"`, (now) =>
          set(now, matcherAt, instead),
        );
  const ofMatcher = dead && { ...dead, mend };
  const invalid =
    invalidity(written, type, event) ?? (isAboutTools(event) && matcher === '' ? ofMatcher : undefined);
  const needsPowerShell = type === 'command' && !command && powershell && !place.host.hasProgram('pwsh');
  const defect = !EVENTS.includes(event)
    ? misspelt(source, ['hooks', event], eventsLike(event), `Copilot has no event "${event}".`)
    : (invalid ?? (needsPowerShell && firing.canRefuse ? NO_POWERSHELL : ofMatcher));
  const outcome = defect && dropped(file, place, defect);
  const changes = (line: string): object =>
    exec ? { exec: '/bin/bash', args: ['-c', line] } : { [key ?? 'bash']: line };
  const hook: SetupHook = {
    file,
    line: source.lineOf([...path, key ?? 'exec']),
    event,
    matcher,
    command: type === 'command' ? command : undefined,
    ...firing,
    blocksOnFailure: firing.canRefuse,
    untried: typeof outcome === 'string' ? outcome : (UNTRIED.get(type) ?? firing.untried),
    defect: typeof outcome === 'string' ? undefined : outcome,
    rewrite: (current, line) =>
      Object.entries(changes(line)).reduce(
        (now, [name, value]) => set({ file, text: now }, [...path, name], value),
        current,
      ),
  };
  return { hook, invalid: EVENTS.includes(event) ? invalid : undefined };
}

const UNTRIED = new Map([
  ['http', 'A server decides what it does, and harn cannot see that it was called.'],
  ['prompt', 'It is a prompt, which only an interactive session sends.'],
]);

const NO_POWERSHELL: Defect = {
  reason:
    'It has only a line of PowerShell. Without pwsh it fails, and Copilot then refuses each call that it matches.',
};

/** The case of an event chooses the form of a hook's input, so a mend keeps it. */
const eventsLike = (event: string): string[] =>
  EVENTS.filter((known) => /^[A-Z]/.test(known) === /^[A-Z]/.test(event));

function invalidity(written: Record<string, unknown>, type: string, event: string): Defect | undefined {
  const skips = (what: string): Defect => ({ reason: `Copilot skips a hook ${what}.` });
  if (type === 'http' || (type === 'prompt' && /^sessionStart$/i.test(event))) return undefined;
  if (type !== 'command') return skips(`of the type ${type}`);
  if (!['bash', 'powershell', 'command', 'linux', 'osx', 'windows', 'exec'].some((key) => written[key]))
    return skips('that has no command');
  const limit = written.timeoutSec ?? written.timeout ?? 0;
  return typeof limit === 'number' ? undefined : skips('whose timeout is no number');
}

/** Hooks that are off, since their file is dropped or a setting says so. */
export const switchedOff = (hooks: readonly SetupHook[], defect: Defect, place: Place): SetupHook[] =>
  hooks.map((hook) =>
    isOwn(hook.file, place) ? { ...hook, defect } : { ...hook, untried: defect.reason, defect: undefined },
  );
