import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { blobPath, checkBlob, createBlobWriter, putBlob, readBlob } from '../../../src/base/store/blobs.ts';
import { openChain } from '../../../src/base/store/chain.ts';
import { readChain } from '../../../src/base/store/chain-reader.ts';
import { createWorld } from '../../support/world.js';

async function writeLog(texts) {
  const path = createWorld({ git: false }).path('log.jsonl');
  const chain = openChain(path);
  for (const text of texts) chain.append({ text });
  await chain.close();
  return path;
}

async function readLog(path) {
  const texts = [];
  return { ...(await readChain(path, ({ text }) => void texts.push(text))), texts };
}

/** Runs a module where no file may grow past a few kilobytes, which fails writes as a full disk does. */
async function onSmallDisk(world, module, source) {
  const url = new URL(`../../../src/base/store/${module}.ts`, import.meta.url);
  world.write('small.mjs', `import * as store from '${url}'; process.on('SIGXFSZ', () => {}); ${source}`);
  const command = 'ulimit -f 8; TSX_DISABLE_CACHE=1 exec node --import "$0" small.mjs';
  return (await world.run('sh', ['-c', command, import.meta.resolve('tsx')])).stdout;
}

describe('a chained log', () => {
  it('reads back what was appended, however long', async () => {
    const long = 'é\n😀'.repeat(50_000);
    const log = await readLog(await writeLog(['a', long, '\ud800']));
    expect(log).to.deep.include({ status: 'intact', texts: ['a', long, '\ufffd'] });
  });

  it('can be continued after a cut at any byte', async () => {
    const path = await writeLog(['é', 'b']);
    const whole = readFileSync(path);
    for (let size = 0; size <= whole.length; size++) {
      writeFileSync(path, whole.subarray(0, size));
      const { status, head, texts } = await readLog(path);
      expect(status).to.equal(size === 0 || whole[size - 1] === 10 ? 'intact' : 'torn');
      const chain = openChain(path, { after: head });
      chain.append({ text: 'next' });
      await chain.close();
      expect(await readLog(path)).to.deep.include({ status: 'intact', texts: [...texts, 'next'] });
    }
  });

  const damages = {
    'an edit': ([a, b, c]) => [a, b.replace('"b"', '"x"'), c],
    'a repeated key': ([a, b, c]) => [a, b.replace('{', '{"text":"x",'), c],
    'a removal': ([a, , c]) => [a, c],
    'a swap': ([a, b, c]) => [a, c, b],
    'a blank line': ([a, b, c]) => [a, '', b, c],
    'a cut line that is not the last': ([a, b, c]) => [a, b.slice(0, 20), c],
    'nesting without end': ([a]) => [a, '['.repeat(200_000)],
  };
  for (const [name, damage] of Object.entries(damages)) {
    it(`names the line of ${name}`, async () => {
      const path = await writeLog(['a', 'b', 'c']);
      writeFileSync(path, `${damage(readFileSync(path, 'utf8').split('\n')).join('\n')}\n`);
      expect(await readLog(path)).to.deep.include({ status: 'broken', line: 2, texts: ['a'] });
    });
  }

  it('never writes over an existing log', async () => {
    const path = await writeLog(['a']);
    expect(() => openChain(path))
      .to.throw('a file is in the way')
      .with.property('hint')
      .that.includes('HARN_ROOT moves that folder.');
  });

  it('stays whole when the disk fills', async () => {
    const world = createWorld({ git: false });
    const source = `const chain = store.openChain('log'); chain.append({ text: 'a' });
      try { chain.append({ text: 'x'.repeat(50000) }); } catch (error) { console.log(error.code); }
      chain.append({ text: 'b' });`;
    expect(await onSmallDisk(world, 'chain', source)).to.equal('io\n');
    expect(await readLog(world.path('log'))).to.deep.include({ status: 'intact', texts: ['a', 'b'] });
  });
});

describe('a blob', () => {
  it('is stored once under its digest, in the order written', async () => {
    const folder = createWorld({ git: false }).path('blobs');
    const writer = createBlobWriter(folder);
    for (const part of ['a', 'b', 'c']) void writer.write(Buffer.from(part));
    const ref = await writer.finish();
    expect(await putBlob(folder, 'abc')).to.eql(ref);
    expect(readdirSync(folder)).to.have.length(1);
    expect(String(await readBlob(folder, ref))).to.equal('abc');
    expect(await checkBlob(folder, ref)).to.equal('intact');
  });

  it('is not handed back once changed or removed', async () => {
    const folder = createWorld({ git: false }).path('blobs');
    const ref = await putBlob(folder, 'abc');
    writeFileSync(blobPath(folder, ref), 'abd');
    expect({ checked: await checkBlob(folder, ref), read: await readBlob(folder, ref) }).to.eql({
      checked: 'changed',
      read: undefined,
    });
    rmSync(blobPath(folder, ref));
    expect({ checked: await checkBlob(folder, ref), read: await readBlob(folder, ref) }).to.eql({
      checked: 'missing',
      read: undefined,
    });
  });

  it('leaves nothing when the disk fills', async () => {
    const world = createWorld({ git: false });
    const source = `await store.putBlob('blobs', 'x'.repeat(50000)).catch((error) => console.log(error.code));`;
    expect(await onSmallDisk(world, 'blobs', source)).to.equal('io\n');
    expect(readdirSync(world.path('blobs'))).to.eql([]);
  });
});
