import {
  callMethod,
  isTrue,
  itemsOf,
  numberOf,
  operate,
  shown,
  textOf,
  unescaped,
  unreadable,
  type Value,
} from './values.js';

/** A node of the syntax tree, without its comments. */
export interface Node {
  type: string;
  text: string;
  from: number;
  parts: Node[];
}

export interface Scope {
  names: Map<string, Value>;
  outer?: Scope;
  /** Counts a step, and throws after too many. */
  step(): void;
}

export const within = (outer: Scope): Scope => ({ ...outer, names: new Map(), outer });

/** The runs of nodes between those of one type. */
export function split(nodes: Node[], separator: string): Node[][] {
  const runs: Node[][] = [[]];
  for (const node of nodes) node.type === separator ? runs.push([]) : runs.at(-1)?.push(node);
  return runs.filter((run) => run.length > 0);
}

/** One expression, or several with commas. */
export const evaluateAll = (nodes: Node[], scope: Scope): Value =>
  nodes.length === 1 ? evaluate(nodes[0], scope) : listOf(nodes, scope);

const listOf = (nodes: Node[], scope: Scope): Value[] =>
  split(nodes, ',').map((run) => evaluate(only(run), scope));

const only = (run: Node[]): Node | undefined => (run.length === 1 ? run[0] : unreadable());

export function assign(targets: Node[], value: Value, scope: Scope): void {
  const [first] = targets;
  if (targets.length > 1) {
    const [runs, items] = [split(targets, ','), itemsOf(value)];
    if (runs.length !== items.length) unreadable();
    for (const [at, run] of runs.entries()) assign(run, items[at] ?? null, scope);
  } else if (first?.type === 'TupleExpression') assign(first.parts.slice(1, -1), value, scope);
  else scope.names.set(first?.type === 'VariableName' ? first.text : unreadable(), value);
}

function lookUp(name: string, scope?: Scope): Value {
  if (!scope) return unreadable();
  return scope.names.has(name) ? (scope.names.get(name) ?? null) : lookUp(name, scope.outer);
}

export function evaluate(node: Node | undefined, scope: Scope): Value {
  scope.step();
  const { type, text, parts } = node ?? unreadable();
  const [first, second, third] = parts;
  const inner = parts.slice(1, -1);
  const of = (part?: Node): Value => evaluate(part, scope);
  switch (type) {
    case 'String':
    case 'FormatString':
      return stringOf(text, scope);
    case 'ContinuedString':
      return parts.map((part) => textOf(of(part))).join('');
    case 'Number':
      return Number(text);
    case 'Boolean':
      return text === 'True';
    case 'None':
      return null;
    case 'VariableName':
      return lookUp(text, scope);
    case 'ParenthesizedExpression':
      return of(second);
    case 'ArrayExpression':
    case 'TupleExpression':
      return listOf(inner, scope);
    case 'DictionaryExpression':
      return new Map(split(inner, ',').map(([key, , value]) => [of(key), of(value)]));
    case 'ArrayComprehensionExpression':
      return comprehend(second, inner.slice(1), within(scope));
    case 'ConditionalExpression':
      return of(isTrue(of(third)) ? first : parts[4]);
    case 'UnaryExpression':
      if (first?.text === '-') return -numberOf(of(second));
      // The grammar lets `not` take in a following `and` or `or`, as the language does not.
      return first?.type === 'not' && !/^(and|or)$/.test(second?.parts[1]?.type ?? '')
        ? !isTrue(of(second))
        : unreadable();
    case 'BinaryExpression': {
      const [operator, left] = [inner.map((part) => part.text).join(' '), of(first)];
      if (operator === 'and' || operator === 'or')
        return isTrue(left) === (operator === 'or') ? left : of(third);
      return operate(operator, left, of(parts.at(-1)));
    }
    case 'MemberExpression':
      return pick(of(first), only(second?.parts.slice(1, -1) ?? []), scope);
    case 'CallExpression':
      return call(first ?? unreadable(), second?.parts.slice(1, -1) ?? [], scope);
    default:
      return unreadable();
  }
}

function stringOf(literal: string, scope: Scope): string {
  const [, prefix, , body = ''] = /^([rf]?)("""|'''|"|')(.*)\2$/s.exec(literal) ?? unreadable();
  if (prefix === 'r') return body;
  if (!prefix) return unescaped(body);
  return unescaped(body).replace(/\{(\w+)\}|[{}]/g, (_, name = '') => shown(lookUp(name, scope)));
}

function pick(holder: Value, index: Node | undefined, scope: Scope): Value {
  if (index?.type !== 'Slice') {
    const key = evaluate(index, scope);
    return (holder instanceof Map ? holder.get(key) : itemsOf(holder).at(numberOf(key))) ?? unreadable();
  }
  const colon = index.parts.findIndex(({ type }) => type === ':');
  if (index.parts.length > colon + 2) unreadable();
  const bounds = [index.parts[colon - 1], index.parts[colon + 1]];
  return itemsOf(holder).slice(...bounds.map((bound) => bound && numberOf(evaluate(bound, scope))));
}

function comprehend(item: Node | undefined, clauses: Node[], scope: Scope): Value[] {
  if (clauses.length === 0) return [evaluate(item, scope)];
  if (clauses[0]?.type === 'if')
    return isTrue(evaluate(clauses[1], scope)) ? comprehend(item, clauses.slice(2), scope) : [];
  const at = clauses.findIndex(({ type }) => type === 'in');
  return itemsOf(evaluate(clauses[at + 1], scope)).flatMap((value) => {
    assign(clauses.slice(1, at), value, scope);
    return comprehend(item, clauses.slice(at + 2), scope);
  });
}

function call(callee: Node, written: Node[], scope: Scope): Value {
  const args: Value[] = [];
  const named = new Map<string, Value>();
  for (const run of split(written, ',')) {
    const value = evaluate(run.at(-1), scope);
    if (run.length === 1) args.push(value);
    else if (run[0]?.type === '*') args.push(...itemsOf(value));
    else if (run[1]?.type === 'AssignOp') named.set(run[0]?.text ?? '', value);
    else for (const [key, each] of value instanceof Map ? value : unreadable()) named.set(textOf(key), each);
  }
  const [self, , method] = callee.parts;
  if (method?.type === 'PropertyName')
    return named.size > 0 ? unreadable() : callMethod(evaluate(self, scope), method.text, args);
  const target = evaluate(callee, scope);
  return typeof target === 'function' ? target(args, named, callee.from) : unreadable();
}
