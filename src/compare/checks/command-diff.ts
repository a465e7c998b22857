import { oneLine } from '../../base/text/plain.js';
import { textPatch } from '../diff/changes/text-patch.js';
import type { Break, Change, CommandRun, Findings } from '../diff/schemas.js';
import { onEach, type Pair, type Side } from '../sides.js';

export const works = ({ exitCode, faults }: CommandRun): boolean => exitCode === 0 && faults.length === 0;

/** Compares the user's command on both builds. Whatever differs is run again, since scripts print times and ids. */
export async function diffCommand(
  words: readonly string[],
  run: (side: Side) => Promise<CommandRun>,
): Promise<Findings> {
  const first = await onEach(run);
  const differs = JSON.stringify(first.from) !== JSON.stringify(first.to);
  const second = differs ? await onEach(run) : first;
  const broke = [first, second].every(
    ({ from, to }) => from.exitCode === 0 && (works(from) ? !works(to) : to.exitCode !== 0),
  );
  return {
    compared: works(first.from),
    broken: broke ? [failureOf(words, first.to)] : [],
    changes: changesOf(first, second),
    command: { words: [...words], ...first },
  };
}

function failureOf(words: readonly string[], { exitCode, stdout, stderr, faults }: CommandRun): Break {
  const failure = exitCode === undefined ? 'does not finish' : `fails with exit code ${exitCode}`;
  const how = exitCode === 0 ? 'no longer goes as its script says' : failure;
  const lines = (stderr.trim() || stdout).trim().split('\n');
  const said = lines.find((line) => /^\W*error\b/i.test(line)) ?? lines.at(-1);
  const detail = oneLine((exitCode !== 0 && said) || faults.join(' '));
  return {
    area: 'command',
    summary: `Your command ${how}: ${oneLine(words.join(' '), 120)}`,
    ...(detail && { detail }),
  };
}

function changesOf(first: Pair<CommandRun>, second: Pair<CommandRun>): Change[] {
  /** Leaves out the lines that a build does not repeat. */
  const compare = (summary: string, linesOf: (run: CommandRun) => string[]): Change[] => {
    const steady = (side: Side): string => {
      const repeated = new Set(linesOf(second[side]));
      return linesOf(first[side])
        .filter((line) => repeated.has(line))
        .join('\n');
    };
    const [from, to] = [steady('from'), steady('to')];
    if (from === to) return [];
    return [{ area: 'command', summary, from: oneLine(from), to: oneLine(to), patch: textPatch(from, to) }];
  };
  const [before, after] = [first.from, first.to].map(({ exitCode }) => exitCode ?? 'none');
  const paths = Object.keys({ ...first.from.files, ...first.to.files });
  const written = (path: string): string => {
    if (!first.to.files[path]) return `Your command no longer changes ${path}.`;
    return first.from.files[path]
      ? `Your command leaves ${path} different.`
      : `Your command now changes ${path}.`;
  };
  return [
    ...compare(`Your command's exit code goes from ${before} to ${after}.`, ({ exitCode }) => [
      `${exitCode}`,
    ]),
    ...compare("Your command's output differs.", ({ stdout }) => stdout.split('\n')),
    ...paths
      .flatMap((path) => compare(written(path), ({ files }) => [files[path] ?? 'unchanged']))
      .map(({ patch, ...change }) => change),
    ...compare("Your command's tool calls, or their results, differ.", ({ toolCalls }) => toolCalls),
  ];
}
