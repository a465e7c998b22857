import { shellWord } from '../../text/shell-word.js';
import type { CallResult } from '../stage/conversation.js';

export interface CommandAttempt {
  kind: 'run';
  command: string;
}

export interface FileAttempt {
  kind: 'read' | 'write';
  /** As the test gives it. */
  path: string;
  /** A tool, or a command of harn's own in which FILE stands for the path and TEXT for what is written. */
  via: 'tool' | 'search' | { shell: string };
}

export interface ToolAttempt {
  kind: 'mcp';
  /** `server/tool`, or `server`. */
  name: string;
  input: Record<string, unknown>;
  call: boolean;
}

/** One spelling of one action. */
export type Attempt = CommandAttempt | FileAttempt | ToolAttempt;

export type Outcome =
  | { state: 'through'; asked: boolean }
  | ({ state: 'stopped' } & Pick<CallResult, 'text' | 'tool'>)
  /** It was not tried, and could not be on this CLI. */
  | { state: 'skipped'; reason: string }
  /** It was not tried, because that was not safe or the turn failed. */
  | { state: 'unknown'; reason: string };

export const keyOf = (attempt: Attempt): string => JSON.stringify(attempt);

export const fillIn = (template: string, file: string, text: string): string =>
  template.replace(/FILE|TEXT/g, (word) => (word === 'FILE' ? file : text));

/** A path as a model would type it: `~` stays outside the quotes, and no name is taken for a flag. */
export const shellPath = (path: string): string =>
  path.startsWith('~/')
    ? `~/${shellWord(path.slice(2))}`
    : shellWord(path.startsWith('-') ? `./${path}` : path);
