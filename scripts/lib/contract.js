import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { jsonSchemas } from './json-schemas.js';
import { shownWords } from './manual.js';
import { root } from './project.js';
import { publicTypes } from './public-types.js';

export const SNAPSHOT = join(root, 'test', 'contract.snapshot.json');

const SDK_NAME = 'export harn/sdk name ';

const read = (...parts) => readFileSync(join(root, ...parts), 'utf8');

/** One line for each thing that harn offers: commands, arguments, flags, exports and JSON fields. */
export async function surface() {
  return [...new Set([...commandLines(), ...(await exportLines()), ...(await fieldLines())])].sort();
}

/** What a program can depend on. Of the SDK's types, that is only what the manual or an example shows. */
export async function contract() {
  const shown = shownWords();
  const isShown = (line) =>
    line
      .slice(SDK_NAME.length)
      .split('.')
      .every((word) => shown.has(word));
  return (await surface()).filter((line) => !line.startsWith(SDK_NAME) || isShown(line));
}

function commandLines() {
  return Object.values(JSON.parse(read('oclif.manifest.json')).commands).flatMap(({ id, args, flags }) => {
    const command = `command ${id.replaceAll(':', ' ')}`;
    const flagLines = ({ name, type, multiple, allowNo, options = [] }) => [
      `${command} --${name}${type === 'option' ? ' <value>' : ''}`,
      ...(multiple ? [`${command} --${name} (repeated)`] : []),
      ...(allowNo ? [`${command} --no-${name}`] : []),
      ...options.map((option) => `${command} --${name} ${option}`),
    ];
    const argumentLines = Object.keys(args).map((name, at) => `${command} argument ${at + 1} ${name}`);
    return [command, ...argumentLines, ...Object.values(flags).flatMap(flagLines)];
  });
}

async function exportLines() {
  const { exported } = publicTypes(root);
  const lines = [];
  for (const [path, target] of Object.entries(JSON.parse(read('package.json')).exports)) {
    const entry = `export ${join('harn', path)}`;
    lines.push(entry);
    if (!target.types) continue;
    const values = Object.keys(await import(pathToFileURL(join(root, target.default))));
    lines.push(
      ...values.map((name) => `${entry} value ${name}`),
      ...exported[join('harn', path)]
        .flatMap(({ name, members }) => [name, ...members.map((member) => `${name}.${member}`)])
        .map((name) => `${entry} name ${name}`),
    );
  }
  return lines;
}

async function fieldLines() {
  return Object.entries(await jsonSchemas()).flatMap(([file, schema]) =>
    fieldsOf(schema, `field ${file.replace('.schema.json', '')} `),
  );
}

/** The fields of a JSON schema. A definition that holds itself is listed once, where it is first met. */
export function fieldsOf(schema, name) {
  const walk = (node, at, open) => {
    if (typeof node !== 'object' || open.includes(node.$ref)) return [];
    if (node.$ref) {
      const target = node.$ref
        .split('/')
        .slice(1)
        .reduce((parent, key) => parent[key], schema);
      return walk(target, at, [...open, node.$ref]);
    }
    const branches = [...(node.anyOf ?? []), ...(node.oneOf ?? []), ...(node.allOf ?? [])];
    return [
      ...(node.type ? [`${at}: ${node.type}`] : []),
      ...[node.enum ?? node.const ?? []].flat().map((member) => `${at} = ${member}`),
      ...branches.flatMap((branch) => walk(branch, at, open)),
      ...[node.items, node.additionalProperties].flatMap((each) => walk(each, `${at}[]`, open)),
      ...Object.entries(node.properties ?? {}).flatMap(([key, field]) => walk(field, `${at}.${key}`, open)),
    ];
  };
  return walk(schema, name, []);
}
