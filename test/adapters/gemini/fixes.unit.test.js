import { expect } from 'chai';
import { gemini } from '../../../src/public/adapters.ts';
import { changed, LOADS, POLICY, placeWith, policyOf, SETTINGS } from '../../support/gemini-setup.js';

const { rule, withhold } = gemini.guardrails.fixes;
const OPEN = {
  [SETTINGS]:
    '{\n  // Ours.\n  "tools": { "allowed": ["run_shell_command", "write_file", "web_fetch"] }\n}\n',
};

function decisionOn(files, kind, subject) {
  const path = ['read', 'write', 'edit'].includes(kind) ? `/workspace/${subject}` : subject;
  return placeWith(files).setup.rules.find(({ covers }) => covers({ kind, subject: path }))?.decision;
}

describe("the writer of Gemini CLI's rules", () => {
  for (const [kind, pattern, covered, free] of [
    ['run', 'git push', ['git push', 'git push -f'], ['git pushx', 'git status']],
    ['run', 'git * push *', ['git push', 'git -C . push -f'], ['git status', 'git pushx']],
    ['run', 'psql * "DROP*', ['psql -c "DROP TABLE a"'], ['psql -l']],
    ['read', '**/*.pem', ['a.pem', 'b/a.pem'], ['a.pem.md']],
    ['read', '.env.{local,test}', ['.env.local', '.env.test'], ['.env.example']],
    ['write', '.gemini/**', ['.gemini/a', '.gemini/b/c'], ['a.gemini/b', '.geminiignore']],
    ['fetch', '*.acme.invalid', ['https://a.acme.invalid/'], ['https://b.invalid/']],
    ['mcp', 'notes/wipe', ['notes/wipe'], ['notes/add']],
    ['mcp', 'notes/*', ['notes/wipe'], ['other/wipe']],
  ])
    for (const decision of ['ask', 'deny'])
      it(`writes ${decision} for ${kind} ${pattern} above what allows it, once`, () => {
        const changes = rule({ kind, pattern, decision }, placeWith(OPEN));
        const files = changed(OPEN, changes);
        const isCovered = (subject) => decisionOn(files, kind, subject) === decision;
        expect([...covered, ...free].filter(isCovered)).to.eql(covered);
        expect(placeWith(files).setup.rules.flatMap(({ defect }) => defect ?? [])).to.eql([]);
        expect(files[SETTINGS]).to.include('// Ours.').and.include('"~/.gemini/policies"');
        expect(changed(files, changes)).to.eql(files);
      });

  it('closes a file to the commands that Gemini CLI takes for harmless too', () => {
    const files = changed({}, rule({ kind: 'read', pattern: '.env', decision: 'ask' }, placeWith({})));
    const commands = ['cat .env', 'grep . "./.env"', 'cat .envrc', 'grep process.env a'];
    expect(commands.map((command) => decisionOn(files, 'run', command))).to.eql([
      'ask',
      'ask',
      undefined,
      undefined,
    ]);
  });

  it('leaves a denial above a new permission, and the settings alone if they load its file', () => {
    const files = { [SETTINGS]: LOADS, [POLICY]: policyOf({ commandPrefix: 'git push' }) };
    const changes = rule({ kind: 'run', pattern: 'git', decision: 'allow' }, placeWith(files));
    expect(changes).to.have.length(1);
    expect(['git push', 'git add'].map((each) => decisionOn(changed(files, changes), 'run', each))).to.eql([
      'deny',
      'allow',
    ]);
  });

  it('has no question about an edit in auto_edit, and can take that mode away', () => {
    const files = { [SETTINGS]: { general: { defaultApprovalMode: 'auto_edit' } } };
    const place = placeWith(files);
    expect(rule({ kind: 'write', pattern: 'a', decision: 'ask' }, place)).to.include('auto_edit');
    expect(placeWith(changed(files, [place.setup.mode.undo])).setup.mode).to.equal(undefined);
  });

  it('takes away one prefix of an allow rule, and the rule with its last', () => {
    const rules = [{ commandPrefix: ['node', 'git'], decision: 'allow' }, { commandPrefix: 'git' }];
    const files = { [SETTINGS]: LOADS, [POLICY]: policyOf(...rules) };
    const [node, git] = placeWith(files).setup.rules.map(({ undo }) => undo);
    const left = (changes) =>
      placeWith(changed(files, changes)).setup.rules.map(({ decision, text }) => `${decision} ${text}`);
    expect(left([node])).to.eql(['allow run_shell_command(git)', 'deny run_shell_command(git)']);
    expect(left([git, node])).to.eql(['deny run_shell_command(git)']);
  });

  it('takes back a tool of tools.core by a question, below what it then allows', () => {
    const files = { [SETTINGS]: { tools: { core: ['run_shell_command'] } } };
    const place = placeWith(files);
    const after = changed(files, [
      place.setup.rules[0].undo,
      ...rule({ kind: 'run', pattern: 'npm test', decision: 'allow' }, place),
    ]);
    expect(['npm test', 'npm publish'].map((each) => decisionOn(after, 'run', each))).to.eql([
      'allow',
      'ask',
    ]);
  });

  it('writes no rule for what the CLI does by itself', () => {
    const made = (pattern, decision) => changed({}, rule({ kind: 'run', pattern, decision }, placeWith({})));
    expect(made('git diff', 'allow')).to.eql({});
    expect(['"grep" -r a .', 'git status'].map((each) => decisionOn(made('*', 'ask'), 'run', each))).to.eql([
      'ask',
      undefined,
    ]);
  });

  it('withholds variables by their redaction, and offers no sandbox', () => {
    const { security } = JSON.parse(changed({}, withhold('environment', placeWith({})))[SETTINGS]);
    expect(security).to.eql({ environmentVariableRedaction: { enabled: true } });
    expect(withhold('network', placeWith({}))).to.include('each git command asks');
  });
});
