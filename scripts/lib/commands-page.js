import { join } from 'node:path';
import { textOf } from './manual.js';
import { asText, markdownTable } from './markdown-table.js';
import { root } from './project.js';

const prose = (text) => asText(text.replaceAll('<%= config.bin %>', 'harn'));
const shown = (entries) => Object.values(entries).filter(({ hidden }) => !hidden);

function argumentName({ name, required, multiple }) {
  const word = name + (multiple ? '...' : '');
  return required ? `<${word}>` : `[${word}]`;
}

function flagName({ name, char, type, allowNo, helpValue = '<value>' }) {
  const value = type === 'option' ? ` ${helpValue}` : '';
  return `${char ? `-${char}, ` : ''}--${allowNo ? '[no-]' : ''}${name}${value}`;
}

const row = (name, description, options, ...remarks) => [
  `\`${name}\``,
  [prose(description), options && `One of ${options.map((each) => `\`${each}\``).join(', ')}.`, ...remarks]
    .filter(Boolean)
    .join(' '),
];

function section({ id, summary, description, args, flags }) {
  const command = `harn ${id.replaceAll(':', ' ')}`;
  const rows = [
    ...shown(args).map((each) => row(argumentName(each), each.description, each.options)),
    ...shown(flags)
      .filter(({ name }) => name !== 'json')
      .map((each) =>
        row(
          flagName(each),
          each.description,
          each.options,
          each.required && 'Required.',
          each.multiple && 'May be repeated.',
        ),
      ),
  ];
  return [
    `## ${command}`,
    prose([summary, description].filter(Boolean).join(' ')),
    rows.length > 0 && markdownTable(['Argument or flag', 'Means'], rows).trimEnd(),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The reference of commands and flags, from the manifest that the build writes. */
export function commandsPage() {
  const commands = shown(JSON.parse(textOf('oclif.manifest.json')).commands).sort((a, b) =>
    a.id < b.id ? -1 : 1,
  );
  const text = `<!-- Generated from the commands by \`npm run schemas\`. -->

# Commands and flags

Every command here also takes [\`--json\`](json.md), and \`--help\`, which adds examples. An argument in square brackets is
optional.

${commands.map(section).join('\n\n')}
`;
  return { path: join(root, 'docs/reference/commands.md'), text };
}
