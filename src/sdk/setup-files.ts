import type { Host } from './adapter.js';
import type { SetupChange } from './fixes.js';
import type { FoundSetup, SetupHook, SetupPart, SetupRule, SetupServer, StandInShell } from './guardrails.js';
import type { SetupPlace } from './intent.js';
import type { PolicyDecision } from './request.js';

/** The keys and indexes that lead to a value. */
export type KeyPath = readonly (string | number)[];

export interface SetupText {
  /** Absolute. It holds TOML if it ends in `.toml`, and otherwise JSON, with or without comments. Of a `.md` file, `open` and `set` take the front matter. */
  file: string;
  /** Its content. */
  text: string;
  /** What its byte order mark says, if it was found with one. */
  mark?: 'utf-8' | 'utf-16';
}

export interface SetupFile extends SetupText {
  /** As its author meant it: of broken JSON, as much as can be read. */
  value: unknown;
  /** Why it does not parse. Comments and trailing commas are no fault here, though they are to some CLIs. */
  fault?: { line: number; message: string };
  /** The line of a value, or of the nearest one around it. The first is 1. */
  lineOf(path: KeyPath): number;
}

/** An entry, with all that the file says of it. */
export type Written<Entry> = Entry & { written: Record<string, unknown> };

/** Finds, reads and edits the files in which a CLI is set up. None of these throws for what a file holds. */
export interface SetupFiles {
  /** The working folder and those above it, up to `top`, nearest first. */
  folders(host: Host, top: string): string[];
  /** Whether a file or a folder is there. A relative path starts at the working folder. */
  exists(host: Host, path: string): boolean;
  /** The files of these names that exist in these folders. Of a list within `names`, only the first that exists. */
  find(host: Host, folders: readonly string[], names: readonly (string | readonly string[])[]): SetupText[];
  /** Each file under a folder whose name matches, with its path from there as `name`. Hidden ones are left out. */
  under(host: Host, folder: string, names: RegExp, depth: number): (SetupText & { name: string })[];
  /** A setup that harn does not read, in which each of these files and folders that exists is named as untried. */
  unread(
    host: Host,
    top: string,
    names: readonly string[],
  ): FoundSetup & Required<Pick<FoundSetup, 'others'>>;
  /** Parses a text. */
  open(source: SetupText): SetupFile;
  /** The value of a file, or `undefined` if there is none. */
  read(host: Host, file: string): unknown;
  /** The text with one value set. Comments, layout and line ends stay, and a text with a `fault` stays as it is. */
  set(source: SetupText, path: KeyPath, value: unknown): string;
  /** The same, without the key or the item at a path. */
  remove(source: SetupText, path: KeyPath): string;
  /** The same, with another name for the last key of a path, unless that name is taken. */
  rename(source: SetupText, path: KeyPath, key: string): string;
  /** The same, with an item at the end of the list at a path, unless the list has it. */
  add(source: SetupText, path: KeyPath, item: unknown): string;
  /** The same, with these others, or none, in the place of an item of the list at a path. */
  replace(source: SetupText, path: KeyPath, item: unknown, others: readonly unknown[]): string;
  /** A change to a file, by a function that gets its current text as the editors above take it. */
  change(
    file: string,
    text: string,
    edit: (source: SetupText) => string,
    notes?: Pick<SetupChange, 'costs' | 'requires'>,
  ): SetupChange;
  /** For a CLI that drops JSON with a trailing comma: the first one, as a defect with its mend. */
  trailingComma(source: SetupText, reason: string): SetupPart[];
  /**
   * A hook's `anchor`, if its command names a file of the working folder by a relative path. `folder` is how the shell
   * gets that folder, such as `"$PROJECT_DIR"`.
   */
  anchor(
    hook: Pick<SetupHook, 'file' | 'command' | 'rewrite'>,
    host: Host,
    folder: string,
  ): SetupChange | undefined;
  /** The change that makes `rename`'s edit. */
  renaming(file: string, path: KeyPath, key: string): SetupChange;
  /** The change that gives a hook's entry another matcher, in the layout that `hooks` reads. */
  rematch(hook: Pick<SetupHook, 'file' | 'event' | 'matcher'>, matcher: string): SetupChange;
  /** The rules of `{ permissions: { deny, ask, allow } }`, each as `read` understands it. */
  rules(
    file: SetupFile,
    read: (text: string, decision: PolicyDecision) => Pick<SetupRule, 'example' | 'covers'>,
  ): SetupRule[];
  /** The handlers of `{ hooks: { EVENT: [{ matcher, hooks: [{ command }] }] } }`. */
  hooks(file: SetupFile): Written<Omit<SetupHook, 'fires' | 'matches'>>[];
  /** The servers of `{ KEY: { NAME: { command, args, env, url } } }`. */
  servers(file: SetupFile, key: string): Written<SetupServer>[];
  /** Of a file like `.gitignore`, each line that names a secret, as a denial of reading. `textOf` names the rule. */
  ignoreFile(
    source: SetupText,
    place: SetupPlace,
    textOf: (line: string) => string,
  ): { rules: SetupRule[]; others: SetupPart[] };
  /**
   * Part of a stand-in in `folder`, for a CLI that looks `bash` up on PATH. `isCommand` is a condition of `sh` that holds
   * for every command of the model's, and any other call gets the real shell. The CLI starts with `env`.
   */
  bashOnPath(
    folder: string,
    host: Host,
    marks: { isCommand: string; env?: Record<string, string> },
  ): Pick<StandInShell, 'name' | 'prelude' | 'invoke'>;
  /** When a hook fires, for the usual events. `matches` tests its matcher, and `tools` are those of `exercise`. */
  firing(
    event: string,
    matches: (name: string) => boolean,
    tools: readonly string[],
  ): Pick<SetupHook, 'fires' | 'matches'>;
}
