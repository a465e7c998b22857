import { isObject } from '../../../base/text/json-object.js';
import { findNodes } from '../../../lab/model/wire/request.js';
import type { Change } from '../schemas.js';
import { textPatch } from './text-patch.js';

export interface ToolDefinition {
  description: string;
  parameters: string[];
  required: string[];
  /** The schema of its input, with the keys in order. */
  schema: string;
}

type Tools = Map<string, ToolDefinition>;

const SCHEMA_KEYS = ['input_schema', 'parameters', 'parametersJsonSchema', 'format'];

const inOrder = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The definitions of the named tools, wherever the request keeps them. */
export function toolsIn(body: unknown, names: readonly string[], mask: (text: string) => string): Tools {
  const nodes: Record<string, unknown>[] = [];
  findNodes(body, (node) => SCHEMA_KEYS.some((key) => key in node) && nodes.push(node) > 0);
  return new Map(
    names.map((name) => {
      const node = nodes.find((candidate) => candidate.name === name) ?? {};
      const schema = SCHEMA_KEYS.map((key) => node[key]).find(isObject) ?? {};
      const definition = {
        description: mask(String(node.description ?? '')),
        parameters: Object.keys(schema.properties ?? {}).sort(),
        required: Array.isArray(schema.required) ? schema.required.map(String) : [],
        schema: mask(JSON.stringify(schema, inOrder, 1)),
      };
      return [name, definition];
    }),
  );
}

const without = (all: readonly string[], some: readonly string[]): string[] =>
  all.filter((name) => !some.includes(name));

export function toolChanges(from: Tools, to: Tools): Change[] {
  const [gone, come] = [without([...from.keys()], [...to.keys()]), without([...to.keys()], [...from.keys()])];
  const signature = (tool?: ToolDefinition): string => tool?.parameters.join() || `${tool?.description}`;
  const renamed = gone.flatMap((name) => {
    const alike = come.filter(
      (other) => signature(from.get(name)) && signature(to.get(other)) === signature(from.get(name)),
    );
    return alike.length === 1
      ? { summary: `The tool ${name} is now ${alike[0]}.`, from: name, to: alike[0] }
      : [];
  });
  const removed = gone.filter((name) => !renamed.some((change) => change.from === name));
  const added = come.filter((name) => !renamed.some((change) => change.to === name));
  const changes = [
    ...removed.map((name) => ({ summary: `The tool ${name} is gone.`, from: name })),
    ...renamed,
    ...added.map((name) => ({ summary: `The tool ${name} is new.`, to: name })),
    ...[...from].flatMap(([name, before]) => redefinition(name, before, to.get(name) ?? before)),
  ];
  return changes.map((change) => ({ area: 'tools', ...change }));
}

function redefinition(name: string, before: ToolDefinition, after: ToolDefinition): Omit<Change, 'area'>[] {
  const textOf = ({ description, schema }: ToolDefinition): string => `${description}\n${schema}`;
  if (textOf(before) === textOf(after)) return [];
  const dropped = without(before.parameters, after.parameters);
  const parts = Object.entries({
    loses: dropped,
    gains: without(after.parameters, before.parameters),
    'now requires': without(after.required, before.required),
    'no longer requires': without(before.required, [...after.required, ...dropped]),
  }).flatMap(([verb, fields]) => (fields.length > 0 ? `${verb} ${fields.join(', ')}` : []));
  const summary = `The tool ${name} ${parts.join('; ') || 'is described differently'}.`;
  return [{ summary, from: name, to: name, patch: textPatch(textOf(before), textOf(after)) }];
}
