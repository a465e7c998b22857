import { pathWord } from '../../text/shell-word.js';

/** The command that continues a run from the current folder. A script that a program handed over has no path. */
export function resumeCommand(runId: string, script?: string): string {
  const word = script === undefined ? '<script>' : pathWord(script);
  return `harn workflow run ${word} --resume ${runId}`;
}
