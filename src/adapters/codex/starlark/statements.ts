import { parser } from '@lezer/python';
import { assign, evaluate, evaluateAll, type Node, type Scope, split, within } from './expressions.js';
import {
  BUILT_IN,
  type Callable,
  callMethod,
  isTrue,
  itemsOf,
  operate,
  unreadable,
  type Value,
} from './values.js';

const MAX_STEPS = 1_000_000;

/** How a block ended early. */
type Exit = 'break' | 'continue' | { value: Value } | undefined;

/** A call of one of the functions that the file is given. */
export interface Call {
  name: string;
  args: Value[];
  named: Map<string, Value>;
  /** Where it is written or, if a function of the file makes it, where that is called. */
  line: number;
  /** Its text, if it is a statement by itself, with that of its first argument that is a list. */
  written?: { text: string; list?: string };
}

/**
 * Runs a Starlark file, and gives its calls of these functions. A statement that cannot be read is named, and so is
 * each later one that uses a variable which it may have changed.
 */
export function callsIn(
  source: string,
  functions: readonly string[],
): { calls: Call[]; unread: { line: number; text: string }[] } {
  const lineAt = (offset: number): number => source.slice(0, offset).split('\n').length;
  const calls: Call[] = [];
  const unread: { line: number; text: string }[] = [];
  let steps = 0;
  const scope: Scope = {
    names: new Map(Object.entries(BUILT_IN)),
    step: () => steps++ < MAX_STEPS || unreadable(),
  };
  for (const statement of treeOf(source)) {
    const isWithin = (at: number): boolean =>
      at >= statement.from && at < statement.from + statement.text.length;
    const [called, given] = statement.type === 'ExpressionStatement' ? (statement.parts[0]?.parts ?? []) : [];
    const list = given?.parts.find(({ type }) => type === 'ArrayExpression')?.text;
    for (const name of functions)
      scope.names.set(name, (args, named, at) => {
        calls.push({
          name,
          ...structuredClone({ args, named }),
          line: lineAt(isWithin(at) ? at : statement.from),
          ...(called?.text === name && { written: { text: statement.text, list } }),
        });
        return null;
      });
    const nodes = everyNode(statement);
    try {
      if (nodes.some(({ type }) => type === '⚠')) unreadable();
      execute([statement], scope);
    } catch {
      unread.push({ line: lineAt(statement.from), text: statement.text.replace(/\s+/g, ' ').trim() });
      for (const { text } of nodes) if (typeof scope.names.get(text) !== 'function') scope.names.delete(text);
    }
  }
  return { calls, unread: unread.filter(({ line }, at) => line !== unread[at - 1]?.line) };
}

const everyNode = (node: Node): Node[] => [node, ...node.parts.flatMap(everyNode)];

function treeOf(source: string): Node[] {
  const open: Node[][] = [[]];
  parser.parse(source).iterate({
    enter({ name: type, from, to }) {
      if (type === 'Comment' || type === 'TypeDef') return false;
      const parts: Node[] = [];
      open.at(-1)?.push({ type, from, text: source.slice(from, to), parts });
      open.push(parts);
      return true;
    },
    leave: () => void open.pop(),
  });
  return open[0]?.[0]?.parts ?? [];
}

function execute(statements: Node[], scope: Scope): Exit {
  for (const statement of statements) {
    const exit = executeOne(statement, scope);
    if (exit) return exit;
  }
  return undefined;
}

function executeOne({ type, parts }: Node, scope: Scope): Exit {
  const [first, second, third] = parts;
  scope.step();
  switch (type) {
    case ':':
    case ';':
    case 'PassStatement':
      return undefined;
    case 'Body':
    case 'StatementGroup':
      return execute(parts, scope);
    case 'BreakStatement':
      return 'break';
    case 'ContinueStatement':
      return 'continue';
    case 'ReturnStatement':
      return { value: second ? evaluateAll(parts.slice(1), scope) : null };
    case 'ExpressionStatement':
      return void evaluateAll(parts, scope);
    case 'AssignStatement': {
      const [targets = [], value = [], more] = split(parts, 'AssignOp');
      return void (more ? unreadable() : assign(targets, evaluateAll(value, scope), scope));
    }
    case 'UpdateStatement': {
      const [held, added] = [evaluate(first, scope), evaluate(third, scope)];
      if (second?.text !== '+=') unreadable();
      if (Array.isArray(held)) return void callMethod(held, 'extend', [added]);
      return void assign(parts.slice(0, 1), operate('+', held, added), scope);
    }
    case 'IfStatement': {
      const chosen = parts.findIndex(
        (part, at) =>
          part.type === 'Body' && (parts[at - 1]?.type === 'else' || isTrue(evaluate(parts[at - 1], scope))),
      );
      return execute(parts[chosen]?.parts ?? [], scope);
    }
    case 'ForStatement': {
      const [targets = [], rest = []] = split(parts.slice(1), 'in');
      for (const item of itemsOf(evaluateAll(rest.slice(0, -1), scope))) {
        assign(targets, item, scope);
        const exit = execute(rest.slice(-1), scope);
        if (exit && exit !== 'continue') return exit === 'break' ? undefined : exit;
      }
      return undefined;
    }
    case 'FunctionDefinition':
      return void scope.names.set(
        second?.text ?? '',
        define(third?.parts.slice(1, -1) ?? [], parts.slice(-1), scope),
      );
    default:
      return unreadable();
  }
}

function define(written: Node[], body: Node[], outer: Scope): Callable {
  const parameters = split(written, ',').map(([first, second, third]) => ({
    stars: first?.type === 'VariableName' ? '' : first?.text,
    name: (first?.type === 'VariableName' ? first : second)?.text ?? '',
    fallback: third && evaluate(third, outer),
  }));
  return (args, named) => {
    const scope = within(outer);
    for (const { stars, name, fallback } of parameters) {
      const [value = named.get(name) ?? fallback] = stars
        ? [stars === '*' ? args.splice(0) : named]
        : args.splice(0, 1);
      named.delete(name);
      scope.names.set(name, value === undefined ? unreadable() : value);
    }
    const exit = execute(body, scope);
    return typeof exit === 'object' ? exit.value : null;
  };
}
