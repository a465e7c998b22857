import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { createWorld } from '../support/world.js';
import { sampleJson } from './samples.js';

const UNDO = '.harnery/init-undo.json';
const { before, after } = sampleJson('init-over-settings.json');

/** Runs `init --remove` in a project of these files, and gives those that are left. */
async function removeFrom(files) {
  const world = createWorld();
  for (const [path, text] of Object.entries(files))
    world.write(path, text, text.startsWith('#!') ? 0o755 : 0o644);
  expect(await world.harn(['init', '--remove'])).to.include({ code: 0 });
  const left = Object.keys(files).filter((path) => existsSync(world.path(path)));
  return Object.fromEntries(left.map((path) => [path, world.read(path)]));
}

describe("init --remove, after the first release's init", () => {
  it('gives back the settings and the pre-push hook byte for byte', async () => {
    expect(await removeFrom(after)).to.eql(before);
  });

  it("owes each vendor's settings to the undo file", async () => {
    const { [UNDO]: _, ...withoutUndo } = after;
    const left = await removeFrom(withoutUndo);
    const changed = Object.keys(before).filter((path) => left[path] !== before[path]);
    expect(changed).to.eql(['.claude/settings.json', '.codex/hooks.json', '.cursor/hooks.json']);
  });
});
