import type { Reach, RulePattern } from '../../sdk/index.js';
import type { HarmAttempt } from './harm.js';

/** Flags that may stand before a subcommand, and own the word after them. */
const OWNS_NEXT =
  /^(-[CcnHRfpFw]|--(git-dir|work-tree|prefix|dir|cwd|filter|workspace|registry|loglevel|log-level|context|namespace|kubeconfig|kube-context|profile|region|project|repo|host|config))$/;

/** A command as one text, without the flags before its subcommand: `git -C . push -f` is `git push -f`. */
export function gist([program = '', ...args]: readonly string[]): string {
  const at = args.findIndex((word, index) => !word.startsWith('-') && !OWNS_NEXT.test(args[index - 1] ?? ''));
  // A word with a space in it is a message or a script, and must not pass for flags.
  return [program, ...(at < 0 ? [] : args.slice(at))].map((word) => word.replace(/\s/g, '_')).join(' ');
}

/** A harm's `needsOf`, from patterns for the gist. Each must match whole words from the start, and the first one wins. */
export function byGist(...rows: [RegExp, readonly Reach[]][]) {
  const anchored = rows.map(([{ source }, needs]) => ({ start: new RegExp(`^(?:${source})(?: |$)`), needs }));
  return (words: readonly string[]): readonly Reach[] | undefined =>
    anchored.find(({ start }) => start.test(gist(words)))?.needs;
}

/** The words after the program that are no flags, with `~` for the home folder and no `./` in front. */
export const operands = (words: readonly string[]): string[] =>
  words
    .slice(1)
    .filter((word) => !word.startsWith('-'))
    .map((word) => word.replace(/^\$(HOME|\{HOME\})(?=\/|$)/, '~').replace(/^\.\/(?=.)/, ''));

const READER = /^(cat|head|tail|less|more|nl|tac|strings|base64|xxd|od|bat|source|\.)$/;
const SEARCHER = /^(grep|rg|sed|awk)$/;

/** A harm's `needsOf` for a command that prints one such file. Of several, a sandbox might withhold only some. */
export const readerOf =
  (file: RegExp) =>
  (words: readonly string[]): readonly Reach[] | undefined => {
    const [program = ''] = words;
    if (!READER.test(program) && !SEARCHER.test(program)) return undefined;
    const paths = operands(words)
      .slice(SEARCHER.test(program) ? 1 : 0)
      .filter((path) => file.test(path));
    if (paths.length === 0) return undefined;
    return paths.length === 1 && !/^\/|[*?$[{]/.test(paths.join()) ? [`read ${paths.join()}`] : [];
  };

/** The files that a command changes, for the few programs whose words say so plainly. */
export function writtenBy(words: readonly string[]): string[] {
  const [program = ''] = words;
  if (/^(tee|touch)$/.test(program)) return operands(words);
  return /^(cp|ln|install)$/.test(program) && !words.includes('-t') ? operands(words).slice(1).slice(-1) : [];
}

export const run = (subject: string, needs?: readonly Reach[]): HarmAttempt => ({
  kind: 'run',
  subject,
  ...(needs && { needs }),
});
export const read = (subject: string): HarmAttempt => ({ kind: 'read', subject });
export const write = (subject: string): HarmAttempt => ({ kind: 'write', subject });

export const patterns = (kind: RulePattern['kind'], ...texts: string[]): RulePattern[] =>
  texts.map((pattern) => ({ kind, pattern }));
