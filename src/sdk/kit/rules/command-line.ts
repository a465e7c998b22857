import { basename } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';

/** Syntax that runs nothing by itself, sets no variable and writes no file. */
const PLAIN = new Set<string>(
  `Script Statement AndOr Pipeline Negation Time Subshell BraceGroup CompoundList Redirected Command Assignment Word
  Literal Glob SingleQuoted DoubleQuoted AnsiCQuoted BraceExpansion SimpleExpansion CommandExpansion
  ProcessSubstitution FileDescriptor HereString HereDoc HereDocDelimiter HereDocBody`.split(/\s+/),
);

/** Programs whose arguments hold another command. */
const WRAPPERS = /^(env|command|builtin|exec|sudo|doas|nohup|nice|time|timeout|stdbuf|setsid|xargs|find)$/;
const SHELLS = /^(ba|z|da|k)?sh$/;
const MAX_NESTING = 5;

export interface CommandLine {
  /** Every simple command in it, those inside substitutions too. */
  commands: Command[];
  /** Every word in it without its quotes, the targets of redirections too. */
  words: string[];
  /** Whether the parser understood all of it. */
  understood: boolean;
  /** Whether those commands are all that it does. */
  plain: boolean;
}

export function readCommandLine(text: string): CommandLine {
  const line: CommandLine = { commands: [], words: [], understood: true, plain: true };
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Script' && node.errors?.length) line.understood = false;
    if (node.type === 'Command') line.commands.push(node);
    if (node.type === 'Word') line.words.push(node.value);
    if (!isPlain(node)) line.plain = false;
    forEachChild(node, visit);
  };
  visit(parse(text));
  return line;
}

function isPlain(node: SyntaxNode): boolean {
  if (node.type === 'ParameterExpansion') return !node.operation && !node.index && node.prefix !== '!';
  if (node.type !== 'Redirect') return PLAIN.has(node.type);
  const target = node.target?.text ?? '';
  if (node.operator === '<') return /^[\w./-]+$/.test(target) && !target.startsWith('/dev/');
  return target === '/dev/null' || (node.operator.endsWith('&') && /^(\d+|-)$/.test(target));
}

/** A command's words without their quotes, beginning with the variables that it sets. */
export function wordsOf({ prefix, name, args }: Pick<Command, 'prefix' | 'name' | 'args'>): string[] {
  return [...prefix, ...(name ? [name] : []), ...args].flatMap((part) =>
    part.type === 'Word' ? part.value : part.type === 'Assignment' ? part.text : [],
  );
}

/** The command without the variables that it sets and, after a wrapper, each ending of it that may be a command. */
function callsIn({ name, args }: Command): string[][] {
  const bare = wordsOf({ prefix: [], name, args });
  return WRAPPERS.test(basename(bare[0] ?? '')) ? bare.map((_, start) => bare.slice(start)) : [bare];
}

/** The command lines that a command hands to another shell. */
const scriptsIn = (command: Command): string[] =>
  callsIn(command).flatMap(([program = '', ...args]) =>
    basename(program) === 'eval' ? [args.join(' ')] : SHELLS.test(basename(program)) ? args : [],
  );

/** A line, and each that it has another shell run. */
export function linesIn(line: CommandLine, depth = 0): CommandLine[] {
  const scripts = depth < MAX_NESTING ? line.commands.flatMap(scriptsIn) : [];
  return [line, ...scripts.flatMap((script) => linesIn(readCommandLine(script), depth + 1))];
}

/** Each way to read a command: as written, bare, and whatever it has a wrapper run. */
export const readingsOf = (command: Command): string[][] => [
  wordsOf(command),
  ...callsIn(command).flatMap(([program = '', ...args]) => [
    [program, ...args],
    [basename(program), ...args],
  ]),
];
