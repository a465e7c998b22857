import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import * as z from 'zod';
import { readYaml } from '../../../src/base/text/yaml-file.ts';
import { realHost } from '../../../src/turn/host.ts';

const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('');
const DEEP = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;

describe('a large or tangled file', () => {
  let folder;
  before(() => {
    folder = mkdtempSync(join(tmpdir(), 'files-'));
  });
  after(() => rmSync(folder, { recursive: true }));
  const write = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const read = (text) =>
    readYaml(write('a.yaml', text), z.strictObject({ tests: z.array(z.unknown()) }), { code: 'usage' });

  it('may share one anchor among many tests', async () => {
    const { value } = await read(
      `tests:\n- &all { expect: blocked }\n${lines(1200, (at) => `- { <<: *all, run: x${at} }`)}`,
    );
    expect(value.tests[1200]).to.eql({ expect: 'blocked', run: 'x1199' });
  });

  it('may end its lines with carriage returns', async () =>
    expect((await read('tests:\r- a\r- b\r')).value).to.eql({ tests: ['a', 'b'] }));

  for (const [name, text, says] of [
    ['60,000 keys', lines(60_000, (at) => `k${at}: 1`), /a\.yaml:1: Unrecognized keys: "k0".{0,600}$/],
    ['a repeated key', 'tests: []\ntests: []', /:2: .*"tests" is repeated/],
    ['a cyclic alias', 'tests: &a\n- *a', /:2: .*inside the value/],
    ['deep nesting', `\ntests: ${DEEP}`, /:2: nested deeper/],
    [
      'nesting by aliases',
      `a0: &a0 x\n${lines(99, (at) => `a${at + 1}: &a${at + 1} [*a${at}]`)}`,
      /:65: nested deeper/,
    ],
    [
      'aliases that double',
      `a0: &a0 x\n${lines(40, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)}`,
      /:18: the file expands/,
    ],
  ])
    it(`is refused at the place for ${name}`, async () =>
      expect(await read(text).catch(({ message }) => message)).to.match(says));

  for (const [name, text] of [
    ['settings.json', `{\n"a": ${DEEP}}`],
    ['config.toml', `\na = ${DEEP}`],
  ])
    it(`is named when an adapter reads it as ${name}`, () =>
      expect(() => realHost(folder, {}).readFile(write(name, text))).to.throw(`${name}:2: nested deeper`));
});
