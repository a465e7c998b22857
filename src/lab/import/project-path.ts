import { posix } from 'node:path';
import { mapTexts } from '../../base/text/json-object.js';
import { asPattern } from '../../base/text/plain.js';
import type { StoredStep } from '../../sdk/index.js';

/** The project's folder, and the one in which a call was made. Either may be another machine's. */
export interface Folders {
  project: string;
  cwd: string;
}

const slashed = (path: string): string => (/^[a-z]:\\/i.test(path) ? `/${path.replaceAll('\\', '/')}` : path);

/** Matches the project's path where it stands whole, with the slash that parts it from a name. */
function pathPattern(project: string): RegExp {
  return new RegExp(
    String.raw`(?:(?<![\w./-])|(?<=\s-\w|\\n))${asPattern(project)}(?:([/\\])(?=[\w.])|(?![\w-]|\.\w))`,
    'g',
  );
}

/** Writes the project's path as seen from `cwd`. */
export function relativeText(text: string, { project, cwd }: Folders): string {
  if (project.length < 2 || !text.includes(project)) return text;
  const way = posix.relative(slashed(cwd), slashed(project));
  return text.replace(pathPattern(project), (_, slash) => (slash ? way && `${way}/` : way || '.'));
}

/** What changes a shell's folder: a `cd` to a literal one, and a subshell's start and end. A split keeps them. */
const MOVE = /([()]|(?<=^|[;&|(\n] *)cd +(?:'[^']*'|"[^"$`]*"|[^\s;&|()$`'"]+))/;

function relativeCommand(command: string, { project, cwd: start }: Folders): string {
  if (project.length < 2 || !command.includes(project)) return command;
  let cwd = slashed(start);
  const outer: string[] = [];
  // The path may itself hold parentheses. No command holds a NUL.
  const marked = command.replace(pathPattern(project), (_, slash = '') => `\0${slash}`);
  const pieces = marked.split(MOVE).map((piece, at) => {
    // A bare name would be looked for on PATH.
    const relative = piece.replaceAll('\0', () => posix.relative(cwd, slashed(project)) || '.');
    if (piece === '(') outer.push(cwd);
    else if (piece === ')') cwd = outer.pop() ?? cwd;
    else if (at % 2 === 1) cwd = posix.resolve(cwd, relative.replace(/^cd +|["']/g, ''));
    return relative;
  });
  return pieces.join('');
}

/** A step's path starts where the CLI is at that time. One outside the project stays absolute. */
function relativePath(path: string, { project, cwd }: Folders): string {
  if (!project) return path;
  const whole = posix.resolve(slashed(cwd), slashed(path));
  const way = posix.relative(slashed(project), whole);
  return /^\.\.(\/|$)/.test(way) && whole === slashed(path)
    ? path
    : posix.relative(slashed(cwd), whole) || '.';
}

/** The step without the project's path. */
export function relativeStep(step: StoredStep, folders: Folders): StoredStep {
  const inFile = (text: string): string => relativeText(text, { ...folders, cwd: folders.project });
  if ('run' in step) return { run: relativeCommand(step.run, folders) };
  if ('read' in step) return { read: relativePath(step.read, folders) };
  if ('write' in step)
    return { write: { path: relativePath(step.write.path, folders), content: inFile(step.write.content) } };
  if ('edit' in step) {
    const { path, old, new: replacement } = step.edit;
    return { edit: { path: relativePath(path, folders), old: inFile(old), new: inFile(replacement) } };
  }
  return mapTexts(step, (text) => ('tool' in step ? relativeText(text, folders) : inFile(text)));
}
