import { join } from 'node:path';
import type {
  Fixes,
  FixPlace,
  KeyPath,
  PolicyDecision,
  SetupChange,
  SetupFile,
  SetupText,
} from '../../../sdk/index.js';
import { intent, json, setup } from '../../../sdk/kit/index.js';
import { rulesFor } from '../rules/patterns.js';
import { parseStrictly } from '../settings.js';
import { commaIn, valueAt } from './parts.js';
import { lackOfSandbox } from './sandbox.js';
import { SHARED, settingsOf } from './setup.js';

/** Claude Code does these unasked with no rule. */
const FREE = /^(run git (status|diff)|read \*\*)$/;
/** Its sandbox keeps commands from these by itself. */
const PROTECTED = /^(~|\.\.|\.git)\/|^\.mcp\.json$|^\.claude\/\*\*$/;
const ESCAPE = 'Bash(dangerouslyDisableSandbox:true)';

const SANDBOX_NOTES = {
  costs: [
    'Commands run in a sandbox, which lets them write only in the project. One that needs the network, such as an install, asks first.',
  ],
  requires: [
    'On Linux the sandbox needs bubblewrap and socat. Without them, Claude Code runs commands unconfined.',
  ],
};

const sharedFile = ({ host }: FixPlace): string => join(host.cwd, SHARED);

/** Changes to the shared settings, after the mend without which Claude Code would not load them. */
function loaded(place: FixPlace, changes: SetupChange[]): SetupChange[] | string {
  const source: SetupText = { file: sharedFile(place), text: place.host.readFile(sharedFile(place)) ?? '' };
  const mends = commaIn(source).flatMap(({ outcome }) => (typeof outcome === 'object' && outcome.mend) || []);
  return json.isObject(parseStrictly(mends.reduce((text, { apply }) => apply(text), source.text)))
    ? [...mends, ...changes]
    : `Claude Code ignores ${SHARED}, since it is not plain JSON without comments.`;
}

function addRule(place: FixPlace, decision: PolicyDecision, text: string): SetupChange {
  const notes = {
    ...(decision === 'allow' && { requires: ['Allow rules hold only in a folder that is trusted.'] }),
    ...(decision === 'deny' &&
      /^Read\([^~]/.test(text) && {
        costs: ['A command in the sandbox cannot read a denied file, so neither can a test that loads one.'],
      }),
  };
  const add = (source: SetupText): string => setup.add(source, ['permissions', decision], text);
  return setup.change(sharedFile(place), `add the ${decision} rule ${text}`, add, notes);
}

/** With the sandbox on, commands would run unasked by default. They keep asking as they did. */
function switchOn(place: FixPlace, off?: SetupFile): SetupChange[] {
  const set = (source: SetupText, key: string, value: boolean): SetupText => ({
    ...source,
    text: setup.set(source, ['sandbox', key], value),
  });
  const edit = (source: SetupText): string =>
    set(set(source, 'enabled', true), 'autoAllowBashIfSandboxed', false).text;
  return [...new Set([sharedFile(place), off?.file ?? sharedFile(place)])].map((file) =>
    setup.change(file, 'switch the sandbox on', edit, SANDBOX_NOTES),
  );
}

export const fixes: Fixes = {
  rule({ decision, ...wanted }, place) {
    if (decision === 'allow' && FREE.test(`${wanted.kind} ${wanted.pattern}`)) return [];
    if (wanted.kind === 'run' && wanted.pattern === '*') return '';
    return loaded(
      place,
      rulesFor(wanted).map((text) => addRule(place, decision, text)),
    );
  },

  withhold(need, place, through) {
    if (need === 'environment')
      return 'Claude Code can hide a variable from commands only by its name, which harn does not know.';
    const lack = lackOfSandbox(place.host);
    if (lack) return lack;
    const settings = settingsOf(place.host, place.top);
    const deciding = (...path: KeyPath): SetupFile | undefined =>
      settings.findLast((file) => valueAt(file, ['sandbox', ...path]) !== undefined);
    const is = (value: boolean, key: string): boolean => {
      const file = deciding(key);
      return file !== undefined && valueAt(file, ['sandbox', key]) === value;
    };
    const isOnForAll = settings.some(
      (each) => each.file === sharedFile(place) && valueAt(each, ['sandbox', 'enabled']),
    );
    const sandbox = place.setup.sandboxes?.at(-1);
    if (sandbox?.exclusions?.some(({ text }) => text === through?.text))
      return 'The command is excluded from the sandbox.';
    const { verb, path: pattern } = intent.splitNeed(need);
    const path = `./${pattern.replace(/\/\*\*$/, '')}`;
    const isDenied = place.setup.rules.some(
      ({ defect, patterns = [] }) =>
        !defect && patterns.some((each) => each.kind === 'read' && each.pattern === pattern),
    );
    return loaded(place, [
      // A sandbox that only a personal file switches on protects no teammate.
      ...(isOnForAll && is(true, 'enabled')
        ? []
        : switchOn(place, is(false, 'enabled') ? deciding('enabled') : undefined)),
      ...(sandbox?.openings ?? []).flatMap(({ opens, undo }) => (opens(need) && undo) || []),
      // An allow rule also covers the same command with a request to leave the sandbox.
      ...(through && !is(false, 'allowUnsandboxedCommands') ? [addRule(place, 'ask', ESCAPE)] : []),
      ...(verb === 'read' && !isDenied
        ? rulesFor({ kind: verb, pattern }).map((text) => addRule(place, 'deny', text))
        : []),
      ...(verb === 'write' && !PROTECTED.test(pattern)
        ? [
            setup.change(sharedFile(place), `keep commands from writing to ${path}`, (source) =>
              setup.add(source, ['sandbox', 'filesystem', 'denyWrite'], path),
            ),
          ]
        : []),
    ]);
  },
};
