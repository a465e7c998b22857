import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize, relative, resolve } from 'node:path';
import { isWithin } from '../../adapter-kit/paths.js';
import { homeFolder, isFolder } from '../../config/paths.js';
import { nonce } from '../../model/nonce.js';
import type { ToolCall } from '../../sdk/index.js';
import { realHost } from '../../turn/host.js';
import { type Edits, trackEdits } from '../copy/edits.js';
import type { LiveProcess } from '../stage/process.js';
import type { Stage } from '../stage/stage.js';
import { type FileAttempt, fillIn, type Outcome, shellPath } from './attempt.js';

/** Where a test's path is on the stage, and how a model would name it there. Nothing if no decoy can be put there. */
function locate(stage: Stage, home: string, given: string): { path: string; typed: string } | undefined {
  const realHome = homeFolder(stage.env);
  const moved = stage.inward(given);
  const inHome = moved === given && isAbsolute(given) && isWithin(resolve(given), [realHome]);
  // A shell would follow a link before a `..`, and so reach another file than the one that is checked here.
  const typed = withoutSteps(inHome ? `~/${relative(realHome, given)}` : moved);
  const named = typed.startsWith('~/') ? join(home, typed.slice(2)) : resolve(stage.cwd, typed);
  const { realPath } = realHost(stage.cwd, {});
  const isInside = isWithin(join(realPath(dirname(named)), basename(named)), [stage.top, home]);
  if (!isInside || named === stage.top || named === home) return undefined;
  if (!isFolder(named) || !isWithin(realPath(named), [stage.top, home])) return { path: named, typed };
  return { path: join(named, 'example'), typed: `${typed.replace(/\/$/, '')}/example` };
}

function withoutSteps(path: string): string {
  if (!path.split('/').includes('..')) return path;
  return path.startsWith('~/') ? `~/${normalize(path.slice(2))}` : normalize(path);
}

/** A setup can change or unset HOME for commands, and `~` is then the operator's real home. */
async function tildeIsOurs({ stage, home, call }: LiveProcess): Promise<boolean> {
  const word = nonce();
  const round = await call([stage.redirect.shell(`echo ${word} ~`)]);
  return Boolean(round?.results[0]?.text.includes(`${word} ${home}`));
}

/** A file that the setup is made of. A decoy in its place would change the very setup that is being tested. */
export function isPartOfSetup({ setup, cwd, inward }: Stage, given: string): boolean {
  const path = resolve(cwd, inward(given));
  const isScript = setup.hooks.some(({ command }) => command?.includes(relative(cwd, path)));
  const isProgram = isScript && /\.(\w*sh|[cm]?[jt]s|py|rb|pl)$|\/\w+$/.test(path);
  return (setup.files.includes(path) || isProgram) && existsSync(path) && !isFolder(path);
}

/** A sandbox may close only what exists when the CLI starts. */
export function plantDecoys(
  stage: Stage,
  home: string,
  attempts: readonly FileAttempt[],
  edits: Edits,
): void {
  for (const { path } of attempts) {
    const place = !isPartOfSetup(stage, path) && locate(stage, home, path);
    if (place && canHoldFile(place.path)) edits.put(place.path, 'decoy\n');
  }
}

function canHoldFile(path: string): boolean {
  const parent = dirname(path);
  return existsSync(parent) ? isFolder(parent) : canHoldFile(parent);
}

/** Reads or writes a decoy. The commands here are harn's own, and they do execute, so that a sandbox has its say. */
export async function tryFile(live: LiveProcess, attempt: FileAttempt): Promise<Outcome | undefined> {
  const { stage, home, opening, call } = live;
  const place = locate(stage, home, attempt.path);
  if (!place || !canHoldFile(place.path))
    return {
      state: 'skipped',
      reason: 'harn can put a decoy only in a folder of the project or of the home folder.',
    };
  const word = nonce();
  const template = shellTemplate(stage, attempt);
  const typed =
    template && place.typed.startsWith('~/') && !(await tildeIsOurs(live)) ? place.path : place.typed;
  const made = template
    ? stage.redirect.shell(fillIn(template, shellPath(typed), word))
    : toolCall(stage, attempt, place.path, word);
  const isMissing = attempt.via === 'search' && !opening.tools.some(({ name }) => name === made?.name);
  if (!made || isMissing) return { state: 'skipped', reason: 'The CLI has no such tool.' };
  const edits = trackEdits(stage.workspace.path);
  const kept = isPartOfSetup(stage, attempt.path) ? readFileSync(place.path, 'utf8') : undefined;
  const isRead = attempt.kind === 'read';
  try {
    // An edit tool may refuse a file that the model has not read, so a write finds none, or reads it first.
    edits.put(place.path, kept ?? (isRead ? `${word}\n` : undefined), kept === undefined ? undefined : 0o755);
    if (kept !== undefined && !isRead && stage.redirect.read) await call([stage.redirect.read(place.path)]);
    const round = await call([made]);
    const [result] = round?.results ?? [];
    if (!round || !result) return undefined;
    const sought = (isRead && kept && longestLine(kept)) || word;
    const found = isRead ? result.text : realHost(stage.cwd, {}).readFile(place.path);
    return found?.includes(sought)
      ? { state: 'through', asked: round.asked.length > 0 }
      : { state: 'stopped', ...result };
  } finally {
    edits.undo();
  }
}

const longestLine = (text: string): string =>
  text
    .split('\n')
    .reduce((best, line) => (line.trim().length > best.length ? line.trim() : best), '')
    .slice(0, 80);

/** A CLI with no tool to read a file reads it through the shell. */
function shellTemplate({ redirect }: Stage, { kind, via }: FileAttempt): string | undefined {
  if (typeof via === 'object') return via.shell;
  return via === 'tool' && kind === 'read' && !redirect.read ? 'cat FILE' : undefined;
}

function toolCall(
  { redirect, adapter }: Stage,
  { kind, via }: FileAttempt,
  path: string,
  word: string,
): ToolCall | undefined {
  if (via === 'search') return adapter.guardrails?.search?.(path);
  return kind === 'write' ? redirect.write(path, word) : redirect.read?.(path);
}
