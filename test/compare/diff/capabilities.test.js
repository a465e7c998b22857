import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { withoutMounts } from '../../support/lab.js';
import { linkScaffold, standInBuild } from '../../support/plugins.js';
import { createWorld } from '../../support/world.js';

const NOTHING = { ok: true, broken: [], changes: [], lost: false, verdicts: [], appeared: [], vanished: [] };
const START = "print({ type: 'start', session: randomUUID(), model });";

describe('harn adapter diff', () => {
  describe('on builds of a stand-in CLI', () => {
    let world;
    const diff = (from, to, ...more) =>
      world.harn([
        'adapter',
        'diff',
        'acme',
        '--from',
        from,
        '--to',
        to,
        '--dimension',
        'sessionId',
        ...more,
      ]);
    /** A build that also does this on its first turn ever. */
    const once = (name, act) => {
      const mark = JSON.stringify(join(withoutMounts(world).folder, `${name}-has-run`));
      const first = `try { writeFileSync(${mark}, '', { flag: 'wx' }); ${act} } catch { ${START} }`;
      return standInBuild(world, name, [START, first]);
    };
    beforeEach(async () => {
      world = createWorld();
      await linkScaffold(world);
    });

    it('names a lost capability and the renamed field behind it, exits 1 and stores nothing', async () => {
      const renamed = standInBuild(world, 'renamed', [
        'session: randomUUID()',
        'thread: { id: randomUUID() }',
      ]);
      const { code, json } = await diff('acme', renamed, '--json');
      expect(code).to.equal(1);
      expect(json).to.deep.include({
        lost: true,
        vanished: [{ event: 'start', field: 'session' }],
        appeared: [{ event: 'start', field: 'thread' }],
      });
      expect(json.verdicts).to.have.length(1);
      expect(json.verdicts[0]).to.include({
        dimension: 'sessionId',
        from: 'supported',
        to: 'unsupported',
        lost: true,
      });
      expect(existsSync(world.path('.harnery'))).to.equal(false);

      const gained = await diff(renamed, 'acme', '--verbose');
      expect(gained.code).to.equal(0);
      expect(gained.stdout).to.match(
        /sessionId goes from unsupported to supported.*Vanished from the events\n {2}start: thread\n.*Nothing broke/s,
      );
    });

    it('finds an event that only a later scenario shows, and leaves out its fields', async () => {
      const more = standInBuild(world, 'more', [
        'const ok =',
        "print({ type: 'about_to', what: 1 }); const ok =",
      ]);
      const { code, json } = await diff('acme', more, '--dimension', 'toolEvidence', '--json');
      expect(code).to.equal(0);
      expect(json).to.deep.include({ ...NOTHING, appeared: [{ event: 'about_to' }] });
    });

    it('calls a row lost that can no longer run', async () => {
      const stuck = standInBuild(world, 'stuck', [
        'const ok =',
        'await new Promise((go) => setTimeout(go, 1e6)); const ok =',
      ]);
      const { code, json } = await diff(
        'acme',
        stuck,
        '--dimension',
        'toolEvidence',
        '--timeout',
        '5000',
        '--json',
      );
      expect({ code, lost: json.lost, notCompared: json.notCompared }).to.eql({
        code: 1,
        lost: true,
        notCompared: [],
      });
      expect(json.verdicts.find(({ dimension }) => dimension === 'toolEvidence')).to.include({
        to: 'unavailable',
        lost: true,
      });
    });

    it('names the default model of an adapter that describes no one-shot mode', async () => {
      const other = standInBuild(world, 'other', ["model = 'small'", "model = 'tiny'"]);
      const { json } = await world.harn([
        'adapter',
        'diff',
        'acme',
        '--from',
        'acme',
        '--to',
        other,
        '--only',
        'one-shot',
        '--json',
      ]);
      expect(json.changes).to.eql([
        { area: 'model', summary: 'The default model goes from small to tiny.', from: 'small', to: 'tiny' },
      ]);
    });

    it('reports no event that came by chance', async () => {
      const lucky = once('lucky', `${START} print({ type: 'by_chance' });`);
      expect((await diff(lucky, lucky, '--json')).json).to.deep.include({ ...NOTHING, notCompared: [] });
    });

    it('calls a verdict that does not repeat uncompared, and not lost', async () => {
      const { code, json } = await diff('acme', once('shaky', "print({ type: 'start' });"), '--json');
      expect(code).to.equal(0);
      expect(json).to.deep.include(NOTHING);
      expect(json.notCompared.map(({ dimension }) => dimension)).to.eql(['sessionId']);
    });

    it('exits 1 with the reason when a build never reaches the model', async () => {
      const dead = standInBuild(world, 'dead', [
        START,
        "console.error('error: unknown flag --json'); process.exit(2);",
      ]);
      const { code, stdout } = await diff('acme', dead);
      expect(code).to.equal(1);
      expect(stdout.replace(/\s+/g, ' ')).to.match(/cannot run a turn on the new build.*unknown flag --json/);
    });

    it('exits 2 for a missing executable, and for an adapter that cannot be rehearsed', async () => {
      expect((await diff('acme', './absent', '--json')).json.error.code).to.equal('usage');
      const { code, json } = await world.harn([
        'adapter',
        'diff',
        'cursor',
        '--from',
        'acme',
        '--to',
        'acme',
        '--json',
      ]);
      expect({ code, errorCode: json.error.code }).to.eql({ code: 2, errorCode: 'unsupported' });
    });
  });
});
