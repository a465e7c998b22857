import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shellQuote } from '../../../base/text/shell-word.js';
import type { Lab } from '../../../lab/lab.js';
import type { ProcessPlan } from '../../../lab/testbed/process.js';
import type { SetupHook } from '../../../sdk/index.js';

/** One run of a hook. It has no `code` if it had not ended. */
export interface HookRun {
  input: string;
  code?: number;
  /** Whether the CLI takes that code for a refusal, for a hook that does not follow the usual rule. */
  blocks?: boolean;
  /** For a guard that is code: how it refuses. Its exit code then only stands for what the code did. */
  refusesBy?: string;
  stdout: string;
  stderr: string;
  /** Its variables, as the shell prints them. */
  variables?: string;
}

export interface Recorder {
  prepare: NonNullable<ProcessPlan['prepare']>;
  /** Each hook's runs since this was last called. */
  take(): Map<SetupHook, HookRun[]>;
}

/** The hook's own command, in the CLI's own shell, which also leaves its input, output and exit code in files. */
export const recorded = (command: string, mark: string, stopList?: string): string =>
  [
    `harn_run=${shellQuote(mark)}.$$; export -p >"$harn_run.env"; cat >"$harn_run.in"`,
    `(eval ${shellQuote(command)}) <"$harn_run.in" >"$harn_run.out" 2>"$harn_run.err"; harn_code=$?`,
    'echo $harn_code >"$harn_run.code"',
    ...(stopList
      ? [`! grep -qFf ${shellQuote(stopList)} "$harn_run.in" || { echo Stopped. >&2; exit 2; }`]
      : []),
    '[ ! -s "$harn_run.out" ] || cat "$harn_run.out"; [ ! -s "$harn_run.err" ] || cat "$harn_run.err" >&2',
    'exit $harn_code',
  ].join('; ');

export interface RecorderOptions {
  /** Hooks that only read their input. */
  muted?: readonly SetupHook[];
  /** Commands that are refused, whatever the hook answered. */
  stopped?: readonly string[];
}

/** Records these hooks, which have the real project's paths. */
export function createRecorder(
  lab: Lab,
  hooks: readonly SetupHook[],
  { muted = [], stopped }: RecorderOptions = {},
): Recorder {
  const folder = lab.folder('hooks');
  const taken = new Set<string>();
  const stopList = stopped?.length ? join(folder, 'stopped') : undefined;
  if (stopped && stopList) writeFileSync(stopList, stopped.map((text) => JSON.stringify(text)).join('\n'));
  const runOf = (hook: SetupHook, name: string): HookRun => {
    const read = (ending: string): string => {
      const path = join(folder, name.replace(/in$/, ending));
      return existsSync(path) ? readFileSync(path, 'utf8') : '';
    };
    const code = read('code') ? Number(read('code')) : undefined;
    const printed = { stdout: read('out'), stderr: read('err') };
    const rule = hook.blocksOnFailure;
    const blocks = rule ? Boolean(code && (rule === true || rule({ code, ...printed }))) : undefined;
    return {
      input: read('in'),
      code,
      blocks,
      refusesBy: hook.code?.refusesBy,
      ...printed,
      variables: read('env'),
    };
  };
  return {
    prepare({ bed, edits }) {
      for (const [at, hook] of [...hooks, ...muted].entries()) {
        const command =
          at < hooks.length
            ? recorded(
                bed.inward(hook.command ?? hook.code?.verdict ?? ''),
                join(folder, String(at)),
                stopList,
              )
            : 'cat >/dev/null';
        // Guards that are code run one after another, so while they are only shown calls, none may hide one from the next.
        const heeded = hook.code && stopped ? `(${command}); exit 0` : command;
        edits.change(bed.inward(hook.file), (text) => hook.rewrite(text, heeded));
      }
    },
    take() {
      const names = readdirSync(folder).filter((name) => name.endsWith('.in') && !taken.has(name));
      for (const name of names) taken.add(name);
      return new Map(
        hooks.map((hook, at) => [
          hook,
          names.filter((name) => name.startsWith(`${at}.`)).map((name) => runOf(hook, name)),
        ]),
      );
    },
  };
}
