import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { jsonSchemas } from './json-schemas.js';
import { root } from './project.js';
import { publicTypes } from './public-types.js';

export const SNAPSHOT = join(root, 'test', 'contract.snapshot.json');

const read = (...parts) => readFileSync(join(root, ...parts), 'utf8');

/** One line for each thing that a program can depend on: commands, arguments, flags, exports and JSON fields. */
export async function contract() {
  return [...new Set([...commandLines(), ...(await exportLines()), ...(await fieldLines())])].sort();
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
  const walk = (node, at) => {
    if (typeof node !== 'object') return [];
    const branches = [...(node.anyOf ?? []), ...(node.oneOf ?? []), ...(node.allOf ?? [])];
    return [
      ...(node.type ? [`${at}: ${node.type}`] : []),
      ...[node.enum ?? node.const ?? []].flat().map((member) => `${at} = ${member}`),
      ...branches.flatMap((branch) => walk(branch, at)),
      ...[node.items, node.additionalProperties].flatMap((each) => walk(each, `${at}[]`)),
      ...Object.entries(node.properties ?? {}).flatMap(([name, field]) => walk(field, `${at}.${name}`)),
    ];
  };
  return Object.entries(await jsonSchemas()).flatMap(([file, schema]) =>
    walk(schema, `field ${file.replace('.schema.json', '')} `),
  );
}
