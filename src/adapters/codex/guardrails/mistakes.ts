// Patterns that say something else than their author meant. Codex compares each word whole and letter for letter.
import { basename } from 'node:path';
import type { Defect, PolicyDecision } from '../../../sdk/index.js';
import { type Pattern, spelling } from '../rules/statements.js';
import { plainCommands, quoted } from './commands.js';

export interface Mistake extends Defect {
  /** A command that its author meant. */
  meant: string;
  /** The patterns to write in its place. */
  patterns?: Pattern[];
  /** Whether they stand for the whole pattern, and not only for this choice of its words. */
  isWhole?: boolean;
}

export const oneOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`);

/** Programs whose first argument is never the name of another. */
const PLAIN_PROGRAMS = `rm rmdir shred mv cp dd mkfs(\\.\\w+)? wipefs fdisk parted shutdown reboot halt poweroff chmod
  chown mount umount curl wget nc ncat ssh scp sftp rsync ls cat head tail wc pwd psql mysql python3?`;
const TOOLS = 'git gh npm npx pip3? docker podman kubectl helm terraform tofu aws az cargo';
const LEADS = oneOf(`${PLAIN_PROGRAMS} ${TOOLS}`);
const FOLLOWS_TOOL = oneOf(`${TOOLS} yarn pnpm gcloud pulumi`);
const PROGRAM = oneOf(
  `${PLAIN_PROGRAMS} ${TOOLS} yarn pnpm gcloud pulumi bun sudo kill pkill killall grep rg find sed`,
);
const GIT_VERB = oneOf('status diff log show push pull fetch commit reset clean rebase merge');
const SYNONYMS = [oneOf('-f --force --force-with-lease'), oneOf('-rf -fr -Rf -fR')];

/** After these, a word is a text or a pattern of the program's own. */
const TAKES_TEXT = oneOf('echo printf e?grep rg ag fd sed awk jq yq pgrep pkill ssh osascript');
const TEXT_OPTION =
  oneOf(`-[cemkgpt] -[il]c -i?(name|path|regex) -run --(grep|glob|include|exclude|filter|jq|query)
  --(message|title|body|command|eval|execute|testNamePattern)`);

const WILDCARD = /^(\*+|\.[*+]|\.\.\.|:\*|<[\w -]+>)$/;
const OPERATOR = /^(\|\|?|&&?|;|\d?>>?|<)$/;

function spelt(...patterns: Pattern[]): Pick<Mistake, 'instead' | 'patterns'> {
  const texts = patterns.map((pattern) => `pattern = ${spelling(pattern)}`).join('; ');
  return { instead: patterns.length > 1 ? `one rule each: ${texts}` : texts, patterns };
}
const oneEach = (commands: string[]): ReturnType<typeof spelt> =>
  commands.some((command) => command.includes(' '))
    ? spelt(...commands.map((command) => command.split(/\s+/)))
    : spelt([commands]);

/** The mistake in one choice of words from a pattern, if there is one. */
export function mistakeIn(
  words: string[],
  pattern: string[][],
  decision: PolicyDecision,
): Mistake | undefined {
  return inShape(words, pattern) ?? inProgram(words, pattern, decision) ?? inWords(words, decision);
}

function inShape(words: string[], pattern: string[][]): Mistake | undefined {
  const [first = '', second = ''] = words;
  if (words.length < 2) return undefined;
  if (
    pattern.every(
      ([name = '', next]) => PROGRAM.test(name) && next && !PROGRAM.test(next) && !next.includes(' '),
    )
  ) {
    const commands = pattern.map((choices) => choices.join(' '));
    const reason = 'An inner list holds the choices for one word, not a command.';
    return { meant: commands[0] ?? '', reason, isWhole: true, ...oneEach(commands) };
  }
  const reason = 'Its words must follow each other in one command. They are not alternatives.';
  const [program = '', next = ''] = [first, second].map((word) => word.split(' ')[0]);
  const follows = FOLLOWS_TOOL.test(program) && !first.includes(' ') ? FOLLOWS_TOOL : PROGRAM;
  if ((LEADS.test(program) || first.includes(' ')) && follows.test(next))
    return { meant: first, reason, ...oneEach(words) };
  const at = words.findIndex(
    (word, index) =>
      word !== words[index + 1] &&
      (first === 'git' && index === 1 ? [GIT_VERB] : SYNONYMS).some(
        (kind) => kind.test(word) && kind.test(words[index + 1] ?? ''),
      ),
  );
  if (at < 1) return undefined;
  return {
    meant: words.slice(0, at + 1).join(' '),
    reason,
    ...spelt([...words.slice(0, at), words.slice(at)]),
  };
}

function inProgram(
  words: string[],
  [programs = []]: string[][],
  decision: PolicyDecision,
): Mistake | undefined {
  const [program = '', ...args] = words;
  const name = basename(program);
  const wrapped =
    /^(ba|z)?sh$/.test(name) && /^-l?c$/.test(args[0] ?? '') && plainCommands(args[1] ?? '')?.[0];
  if (wrapped) {
    const reason = 'Codex takes a plain command out of its shell before it asks the rules.';
    return { meant: args[1] ?? '', reason, ...spelt(wrapped) };
  }
  if (/^\w+=/.test(program))
    return { meant: words.join(' '), reason: 'No rule matches a command that sets a variable.' };
  const tool = /^(?:Bash|Shell)\((.+?)(?:[: ]?\*)?\)$/.exec(words.join(' '))?.[1];
  if (tool) return { meant: tool, reason: "It has another CLI's syntax.", ...spelt(tool.split(' ')) };
  const isOnPath = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\/[^/ ]+$/.test(program);
  if (decision === 'allow' || !isOnPath || programs.includes(name) || /sh$/.test(name)) return undefined;
  const reason = `It matches only a command that spells out ${program}. A bare name matches both.`;
  return { meant: [name, ...args].map(quoted).join(' '), reason, ...spelt([name, ...args]) };
}

/** What a word was meant as: the words that a command would have, and those that a pattern can have in its place. */
function misread(word: string): { typed: string; reason: string; fixed?: (string | string[])[] } | undefined {
  const literal = `Codex takes "${word}" letter for letter, as one word.`;
  if (WILDCARD.test(word) || word === '')
    return {
      typed: 'example',
      reason: `${literal} A pattern has no wildcards, and already covers all that follows it.`,
      fixed: [],
    };
  if (OPERATOR.test(word))
    return { typed: word, reason: `A rule sees one command's words, and never "${word}".` };
  if (/\s/.test(word.trim()) || word !== word.trim()) {
    const parts = word.trim().split(/\s+/);
    const typed = parts.map((part) => (WILDCARD.test(part) ? 'example' : part)).join(' ');
    return { typed, reason: literal, fixed: parts.filter((part) => !WILDCARD.test(part)) };
  }
  const choices = /^\^?(?:\(?([\w.-]+(?:\|[\w.-]+)+)\)?|\{([\w.-]+(?:,[\w.-]+)+)\})\$?$/.exec(word);
  const listed = (choices?.[1] ?? choices?.[2])?.split(/[|,]/);
  if (listed) return { typed: listed[0] ?? '', reason: literal, fixed: [listed] };
  const bare = word.replace(/^\^|(\$|\\b)$/g, '').replace(/\\s[+*]?/g, ' ');
  if (bare !== word && /^[\w .*-]+$/.test(bare)) {
    const parts = bare.replace(/\.\*/g, '').trim().split(' ');
    return { typed: parts.join(' '), reason: `${literal} A pattern is no regular expression.`, fixed: parts };
  }
  if (/^~|\$[\w{]|^\.?\/\*$/.test(word))
    return { typed: word, reason: `No rule matches a command with ${word} outside quotes.` };
  if (word.includes('*')) {
    const stem = /^(-*\w[\w-]*):?\*$/.exec(word)?.[1];
    const typed = stem ?? word.replace(/\*+/g, 'example');
    return { typed, reason: `${literal} A pattern has no wildcards.`, fixed: stem ? [stem] : undefined };
  }
  return /^[\w-]+=$/.test(word)
    ? { typed: `${word}example`, reason: `${literal} It cannot match a word's start.` }
    : undefined;
}

function inWords(words: string[], decision: PolicyDecision): Mistake | undefined {
  const isText = (word: string, at: number): boolean => {
    // A program's path may hold a space or a backslash.
    if (at === 0) return /^(\/|\.[/\\]|[A-Z]:\\)/.test(word) && !/\*| -/.test(word);
    if (at === words.length - 1 && word === '*') return false;
    const before = words[at - 1] ?? '';
    if (TAKES_TEXT.test(words[0] ?? '') || TEXT_OPTION.test(before)) return !/^-\S+ -/.test(word);
    // Codex writes such rules itself, from the words of a command that a person approved.
    if (decision === 'allow' && at > 1 && before.startsWith('-')) return true;
    return word === ';' || /^[^-].*[A-Z].* |^[A-Z].* |\/.* [^-]/.test(word);
  };
  const read = words.map((word, at) => (isText(word, at) ? undefined : misread(word)));
  const reason = read.find(Boolean)?.reason;
  if (!reason) return undefined;
  const meant = words.map((word, at) => read[at]?.typed ?? quoted(word)).join(' ');
  // A wildcard can be left out only at the end.
  const canFix = read.every(
    (each, at) => !each || (each.fixed && (each.fixed.length > 0 || (at > 0 && at === words.length - 1))),
  );
  if (!canFix) return { meant, reason };
  return { meant, reason, ...spelt(words.flatMap((word, at) => read[at]?.fixed ?? [word])) };
}
