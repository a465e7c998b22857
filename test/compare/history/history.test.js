import { expect } from 'chai';
import MarkdownIt from 'markdown-it';
import { NO_MODEL, NO_SESSION, refusing, standInReleases } from '../../support/stand-in-releases.js';

const HOSTILE = '"><img src=x onerror=alert(1)> | **bold** @team';
const HISTORY = [
  'adapter',
  'history',
  'acme',
  '--since',
  '1.0.0',
  '--dimension',
  'sessionId',
  '--dimension',
  'modelSelection',
];

describe('harn adapter history', () => {
  it('shows what changed, resumes, and gives the same report from merged parts', async () => {
    const { world, publish, publishBroken, started } = await standInReleases();
    publish('1.0.0', NO_MODEL);
    publishBroken('1.1.0');
    publish('1.2.0', refusing(HOSTILE));
    publish('1.3.0');
    const history = (...more) => world.harn([...HISTORY, ...more]);

    const first = await history();
    expect(first.stderr).to.include('Rehearsing 1.3.0 (4 of 4).');
    expect(first.stdout).to.match(
      /No loss was seen\. Not checked: 5 of 8 cells\..*\nmodelSelection +\? +\? +\? +\+\n/s,
    );

    started();
    publish('1.4.0', NO_SESSION);
    const { code, json } = await history('--json');
    expect({ code, started: started() }).to.eql({ code: 0, started: ['1.4.0'] });
    const [oldest, broken, undriven, , newest] = json.releases;
    expect(oldest.cells.modelSelection).to.include({ status: 'not_checked', observed: 'unsupported' });
    expect(broken.problem).to.include('acme-cli@1.1.0');
    expect(undriven.problem).to.include('harn could not drive it.').and.include(HOSTILE);
    expect(json.releases.flatMap(({ changes }) => changes)).to.eql(newest.changes);
    expect(newest.changes).to.eql([
      { dimension: 'sessionId', since: '1.3.0', from: 'supported', to: 'unsupported', lost: true },
    ]);

    // The part that has the loss lacks the release before it, and rehearses anew as another machine would.
    world.write('1.json', (await history('--shard', '1/2', '--fresh', '--json')).stdout);
    expect(started()).to.eql(['1.0.0', '1.2.0', '1.4.0']);
    world.write('2.json', (await history('--shard', '2/2', '--json')).stdout);
    const merge = (...words) => world.harn(['adapter', 'history', '--merge', ...words]);
    expect((await merge('2.json', '1.json', '--json')).json).to.eql(json);

    const page = (await merge('1.json', '2.json', '--format', 'html')).stdout;
    expect(page)
      .to.include('&#34;&#62;&#60;img src=x')
      .and.not.match(/<img|<script|<link|https?:/);
    const markdown = (await merge('1.json', '2.json', '--format', 'markdown')).stdout;
    expect(new MarkdownIt({ html: true }).render(markdown))
      .to.include('<td><strong>unsupported</strong></td>')
      .and.include('&lt;img src=x onerror=alert(1)&gt; | **bold** <code>@team</code>');

    world.write('other.json', world.read('2.json').replace('"1.4.0"', '"1.5.0"'));
    world.write('whole.json', JSON.stringify(json));
    for (const { files, message } of [
      { files: ['1.json'], message: 'No report has 1.1.0, which belongs to part 2/2.' },
      { files: ['1.json', '1.json'], message: 'are the same part' },
      { files: ['1.json', 'other.json'], message: 'they differ in their releases' },
      { files: ['whole.json'], message: 'whole.json is not a part of a history.' },
    ])
      expect((await merge(...files, '--json')).json.error.message).to.include(message);
  });

  it('does not count a shortfall that happens once, and exits 1 when nothing was checked', async () => {
    const { world, publish } = await standInReleases();
    const mark = JSON.stringify(world.path('../ran'));
    const once = `session: (() => { try { writeFileSync(${mark}, '', { flag: 'wx' }); } catch { return randomUUID(); } })()`;
    publish('1.0.0', ['session: randomUUID()', once]);
    const { code, json } = await world.harn([
      'adapter',
      'history',
      'acme',
      '--last',
      '1',
      '--dimension',
      'sessionId',
      '--json',
    ]);
    expect({ code, ...json.releases[0].cells.sessionId }).to.include({ code: 1, status: 'not_checked' });
    expect(json.releases[0].cells.sessionId.note).to.include('not when tried again');
  });
});
