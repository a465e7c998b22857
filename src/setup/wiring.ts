import { isDeepStrictEqual } from 'node:util';
import { type Node, parse, stripComments } from 'jsonc-parser';
import { HarnError } from '../base/errors/harn-error.js';
import { hasLooseComment, removeItem, setJson } from '../base/text/json-edit.js';
import { lineAt, nodeAt, parseJsonc, treeOf } from '../base/text/jsonc.js';
import type { Hooks } from '../sdk/index.js';
import { hookCommand, isHookCommand, PHASES, type Phase } from './hook-command.js';

/** One adapter's hooks, and the name of their file for messages. */
export interface Wiring {
  id: string;
  hooks: Hooks;
  path: string;
}

const UNTOUCHED = 'Nothing was changed. Fix that line, then run this again.';

/** The hooks that the adapter has, each with whether this text holds it. Throws if it is not fit to edit. */
export function readWiring(text: string, wiring: Wiring): { phase: Phase; wired: boolean }[] {
  try {
    parseJsonc(text, wiring.path, 'config');
  } catch (error) {
    throw error instanceof HarnError ? new HarnError(error.code, error.message, { hint: UNTOUCHED }) : error;
  }
  return PHASES.filter((phase) => wiring.hooks[phase]).map((phase) => ({
    phase,
    wired: findHook(text, wiring, phase) !== undefined,
  }));
}

/** Adds the hooks that are missing, last in their lists: a vendor may key its trust in the others by position. */
export function wire(original: string, wiring: Wiring): string {
  const { id, hooks } = wiring;
  const missing = readWiring(original, wiring).filter(({ wired }) => !wired);
  let text = original;
  for (const [key, value] of Object.entries(hooks.required ?? {}))
    if (!nodeAt(treeOf(text), [key])) text = setJson(text, [key], value);
  for (const { phase } of missing) {
    const { path = [], entry } = hooks[phase] ?? {};
    const length = nodeAt(treeOf(text), path)?.children?.length ?? 0;
    text = setJson(text, [...path, length], entry?.(hookCommand(id, phase)));
    if (!findHook(text, wiring, phase)) {
      throw new HarnError('invalid_adapter', `The ${id} adapter's "${phase}" hook drops its command.`, {
        hint: "Report this to the adapter's author.",
      });
    }
  }
  return text;
}

/** Takes the hooks out, and the lists and objects that held nothing else. An adapted command is the operator's. */
export function unwire(original: string, wiring: Wiring): string {
  let text = original;
  for (const { phase } of readWiring(text, wiring).reverse()) {
    const find = (): Node | undefined => findHook(text, wiring, phase, 'exact');
    for (let item = find(); item; item = find()) {
      const doomed = withEmptiedHolders(text, item);
      if (doomed.parent) text = removeItem(text, doomed.parent, doomed);
    }
  }
  return text;
}

/** Whether nothing of the operator's is in the text. */
export function isVacant(text: string, { hooks }: Wiring): boolean {
  return stripComments(text) === text && isDeepStrictEqual(parse(text), { ...hooks.required });
}

/** The list that the keys lead to, if it exists. */
function descend(text: string, wiring: Wiring, keys: readonly string[]): Node | undefined {
  const refuse = (at: Node, depth: number, fault: string): HarnError => {
    const name = keys.slice(0, depth).join('.') || 'the file';
    return new HarnError('config', `${wiring.path}:${lineAt(text, at.offset)}: ${name} ${fault}.`, {
      hint: UNTOUCHED,
    });
  };
  let node = treeOf(text);
  for (const [depth, key] of keys.entries()) {
    if (node && node.type !== 'object') throw refuse(node, depth, 'must be an object');
    node = nodeAt(node, [key]);
  }
  if (node && node.type !== 'array') throw refuse(node, keys.length, 'must be a list');
  return node;
}

/** The widest list item that holds harn's command and no other hook: the operator may have added one to its group. */
function findHook(text: string, wiring: Wiring, phase: Phase, exact?: 'exact'): Node | undefined {
  const calls = (value: string): boolean =>
    exact ? value.includes(hookCommand(wiring.id, phase)) : isHookCommand(value, wiring.id, phase);
  const holds = (node: Node): boolean =>
    node.type === 'string' ? calls(node.value) : Boolean(node.children?.some(holds));
  const list = descend(text, wiring, wiring.hooks[phase]?.path ?? []);
  let item = list?.children?.find(holds);
  for (let node = item; node; node = node.children?.find(holds)) {
    if (node.type === 'object' && node.parent?.type === 'array' && node.parent.children?.length !== 1)
      item = node;
  }
  return item;
}

function withEmptiedHolders(text: string, item: Node): Node {
  const container = item.parent;
  const holder = container?.parent;
  if (!container || holder?.type !== 'property') return item;
  const emptied = container.children?.length === 1 && !hasLooseComment(text, container, item);
  return emptied ? withEmptiedHolders(text, holder) : item;
}
