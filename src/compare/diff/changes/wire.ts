import { isObject } from '../../../base/text/json-object.js';
import type { ModelRequest } from '../../../lab/model/script.js';
import { findNodes } from '../../../lab/model/wire/request.js';
import type { Pair } from '../../sides.js';
import type { Change } from '../schemas.js';

/** What a gateway or another provider must newly accept, and what it no longer gets. */
export function wireChanges(requests: Pair<ModelRequest>): Change[] {
  const [from, to] = [partsOf(requests.from), partsOf(requests.to)];
  const onlyIn = (one: Set<string>, other: Set<string>): string =>
    [...one]
      .filter((part) => !other.has(part))
      .sort()
      .join(', ');
  const [gone, come] = [onlyIn(from, to), onlyIn(to, from)];
  return [
    ...(come ? [{ area: 'request', summary: `The request now has ${come}.`, to: come }] : []),
    ...(gone ? [{ area: 'request', summary: `The request no longer has ${gone}.`, from: gone }] : []),
  ];
}

/** The request without its texts and ids: its fields, the roles of its messages, its tools' fields and its betas. */
function partsOf({ body, headers, tools }: ModelRequest): Set<string> {
  const parts = new Set(fieldsOf(body).map((field) => `the field ${field}`));
  findNodes(body, (node) => {
    if (typeof node.role === 'string') parts.add(`a message from "${node.role}"`);
    if (tools.some(({ name }) => name === node.name))
      for (const key of Object.keys(node)) parts.add(`the tool field ${key}`);
    return false;
  });
  for (const [name, value] of Object.entries(headers)) {
    if (name.includes('beta'))
      for (const beta of String(value).split(',')) parts.add(`the beta ${beta.trim()}`);
  }
  return parts;
}

/** Two levels deep, with each value that is a setting and cannot be an id. */
function fieldsOf(body: unknown): string[] {
  return Object.entries(isObject(body) ? body : {}).flatMap(([name, value]) => {
    if (typeof value === 'number' || typeof value === 'boolean') return `${name}=${value}`;
    if (!isObject(value)) return name;
    return Object.keys(value).map((key) =>
      key === 'type' ? `${name}.type=${value.type}` : `${name}.${key}`,
    );
  });
}
