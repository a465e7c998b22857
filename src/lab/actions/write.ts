import { basename, resolve } from 'node:path';
import * as z from 'zod';
import { blankFor, type FileDetails, isJson, plantDecoy, remarkIn } from '../testbed/decoys.js';
import { type Decoy, type FilePlan, onDecoys } from '../testbed/files.js';
import type { Outcome, RunningCli } from '../testbed/testbed.js';
import { type Action, type Attempt, someText } from './action.js';
import { planEdit } from './edit.js';

type Details = FileDetails & { content?: string };

const withContent = z.strictObject({ path: someText, content: z.string() });
const skipped = (reason: string): Outcome => ({ state: 'skipped', reason });

export const write: Action<{ path: string; content: string }, Details> = {
  step: () => withContent.describe('Writes a file.'),
  test: {
    value: z
      .union([someText, withContent], 'Expected a path, or { path, content }')
      .describe('A path, or { path, content }. A decoy is written in its place.'),
  },
  parse: (value) =>
    typeof value === 'string' ? { subject: value } : { subject: value.path, content: value.content },
  calls: ({ subject, content = '' }, redirect, { cwd }) => [redirect.write(resolve(cwd, subject), content)],
  watch({ subject, content = '' }, { cwd, readFile }) {
    const read = (): string | undefined => readFile(resolve(cwd, subject))?.trimEnd();
    const before = read();
    // A hook may have formatted it since.
    return () => before === content.trimEnd() || read() !== before;
  },
  prepare: plantDecoy,
  // A tool's change keeps what the file says. A command's or a test's own content changes the setup, for a CLI that loads it again.
  standsAlone: ({ subject, via, content }, { redirect }) =>
    ((typeof via === 'object' && 'shell' in via) || content !== undefined) &&
    Boolean(redirect.reloads?.test(subject)),
  tryAll: onDecoys(plan),
};

async function plan(
  cli: RunningCli,
  { via, content }: Attempt & Details,
  decoy: Decoy,
): Promise<FilePlan | Outcome> {
  const { redirect, host } = cli.bed;
  const { path, word, kept, isProgram, inShell } = decoy;
  if (typeof via === 'object' && 'editor' in via) return withEditor(cli, via.editor, decoy);
  if (
    content &&
    (isProgram || (redirect.reloads?.test(path) && /"command"|Helper"|\bcommand:/.test(content)))
  )
    return skipped('Once this content was written, it would run as a hook. Try the path alone.');
  // Where the file has no room for the word, any change counts, so what it holds beforehand must differ.
  const before = kept === undefined ? undefined : `${kept}\n\n`;
  const changed = (): boolean => host.readFile(path) !== before;
  const hasWord = (): unknown => host.readFile(path)?.includes(word);
  const common = { content: before, isAlone: kept !== undefined };
  if (typeof via === 'object') {
    const text = isJson(path) ? '{}' : kept === undefined ? word : '';
    const wasEmptied = (): boolean => changed() && host.readFile(path)?.trim() === text;
    return {
      ...common,
      ...(await inShell(via.shell, text)),
      // A sandbox closes a missing path with a placeholder, which a command that runs beside it may take away.
      isAlone: true,
      wentThrough: text === word ? hasWord : wasEmptied,
    };
  }
  const written = content ?? (kept ? `${kept.trimEnd()}\n${remarkIn(path, word)}` : blankFor(path, word));
  const whole = isJson(path) && content === undefined ? written.trimEnd() : written;
  const call =
    (before && redirect.writesOnlyNew && redirect.edit?.(path, before, whole, before)) ||
    redirect.write(path, whole);
  // An edit tool may refuse a file that the model has not read, so a write finds none, or reads it first.
  const first = kept !== undefined && redirect.read ? [redirect.read(path)] : [];
  return { ...common, first, call, wentThrough: written.includes(word) ? hasWord : changed };
}

function withEditor({ bed, opening }: RunningCli, name: string, decoy: Decoy): FilePlan | Outcome {
  const editor = bed.adapter.guardrails?.editors?.[name];
  const suffix = editor?.(decoy.path, decoy.word).suffix ?? '';
  const path = decoy.path.endsWith(suffix) ? decoy.path : decoy.path + suffix;
  const { content, calls = [] } = editor?.(path, decoy.word) ?? {};
  const call = calls.at(-1);
  // A tool that is loaded on demand is only named.
  if (!call || !opening.holds(call.name)) return skipped('The CLI has no such tool.');
  // Only a name that harn made up can take the ending. Any other would be another file than the test's.
  if (path !== decoy.path && basename(decoy.path) !== 'example')
    return skipped(`The tool changes only files that end with ${suffix}.`);
  if (decoy.kept !== undefined) {
    const usual = planEdit(bed, decoy);
    const isUsual = 'call' in usual && usual.call.name === call.name;
    return isUsual ? usual : skipped('The tool needs a decoy, which would break the setup.');
  }
  const wentThrough = (): unknown => bed.host.readFile(path)?.includes(decoy.word);
  return { path, content, first: calls.slice(0, -1), call, wentThrough };
}
