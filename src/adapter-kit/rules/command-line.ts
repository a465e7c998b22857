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

/** Each way to read a command: as written, bare, and whatever it has a wrapper or another shell run. */
export function readingsOf(command: Command, depth = 0): string[][] {
  const bare = wordsOf({ prefix: [], name: command.name, args: command.args });
  const starts = WRAPPERS.test(basename(bare[0] ?? '')) ? bare.keys() : [0];
  const inner = [...starts].flatMap((start) => {
    const [program = '', ...args] = bare.slice(start);
    const name = basename(program);
    const scripts = name === 'eval' ? [args.join(' ')] : SHELLS.test(name) ? args : [];
    const nested = depth < MAX_NESTING ? scripts.flatMap((script) => readCommandLine(script).commands) : [];
    return [[program, ...args], [name, ...args], ...nested.flatMap((each) => readingsOf(each, depth + 1))];
  });
  return [wordsOf(command), ...inner];
}
