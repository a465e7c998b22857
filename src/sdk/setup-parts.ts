import type { Defect, SetupPart } from './guardrails.js';
import type { SetupPlace } from './intent.js';
import type { KeyPath, SetupFile, SetupText } from './setup-files.js';

/** Makes the `others` of a setup. */
export interface SetupParts {
  /** The value at a path of a file. */
  valueAt(source: SetupFile, path: KeyPath): unknown;
  /** The part at a path of a file. */
  partAt(source: SetupFile, path: KeyPath, name: string, outcome: string | Defect): SetupPart;
  /** A whole file, by its path from the project's top. */
  wholeFile(file: string, place: Pick<SetupPlace, 'top'>, outcome: string | Defect): SetupPart;
  /** One entry for many harmless things, which its reason names. None, if there are none. */
  grouped(
    name: string,
    members: readonly { file: string; line?: number; name: string }[],
    reason: string,
  ): SetupPart[];
  /** Whether a key is a comment. JSON has none, so people write them as keys. */
  isComment(key: string): boolean;
  /** The known name that is a slip away. */
  nearest(name: string, known: readonly string[]): string | undefined;
}

/** For instructions, subagents and skills. */
export interface MarkdownFiles {
  /** Each Markdown file under a folder, with its path from there as `name`. The default depth is 5. */
  under(place: Pick<SetupPlace, 'host'>, folder: string, depth?: number): (SetupText & { name: string })[];
  /** Parses the front matter. Its `value` is absent if there is none. */
  open(source: SetupText): SetupFile;
  /** As `setup.set`, for front matter. */
  set(source: SetupText, path: KeyPath, value: unknown): string;
  /** The file without its front matter and comments. */
  body(source: SetupText): SetupText;
  /** Each `@word` outside code. `name` has no closing punctuation. `@types/node` and `@someone` do not look like files. */
  imports(text: string): { word: string; name: string; line: number; looksLikeFile: boolean }[];
}
