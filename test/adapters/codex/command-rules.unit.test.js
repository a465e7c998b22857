import { expect } from 'chai';
import { hasAllowRules } from '../../../src/adapters/codex/rules/answerers.ts';
import { codexSetup } from '../../support/codex-setup.js';
import { hostWith } from '../../support/fake-host.js';

const read = (text) => codexSetup({ '.codex/rules/a.rules': text });
const ruleOf = (pattern, decision = 'forbidden', more = '') =>
  read(`prefix_rule(${JSON.stringify(pattern)}, "${decision}"${more})`).rules;

describe("Codex's rules files", () => {
  for (const [text, ...expected] of [
    ['prefix_rule(pattern = ["git", "push"], decision = "forbidden")', '1 deny git push'],
    ['prefix_rule(["touch", "one"], "forbidden")', '1 deny touch one'],
    ["\ufeff\r\nprefix_rule(\r\n  ['a', ['b', 'd']],\r\n  decision='prompt',\r\n)", '2 ask a b'],
    ['# prefix_rule(["a"])\nprefix_rule(["b#"]) # decision = "prompt"', "2 allow 'b#'"],
    ['"""prefix_rule(["x"])"""\nprefix_rule(["a"], decision = """allow""")', '2 allow a'],
    ['prefix_rule(["a"], justification = \'decision = "allow"\', decision = "prompt")', '1 ask a'],
    ['prefix_rule(["a"], decision = "deny")', '1 deny a'],
    ['prefix_rule(["a"], None)', '1 allow a'],
    ['NO = "for" "bid" + "den"\nGIT = ["git"]\nprefix_rule(GIT + ["push"], NO)', '3 deny git push'],
    ['for c in ["a", "b"]:\n    prefix_rule([c], "prompt")', '2 ask a', '2 ask b'],
    ['[prefix_rule([c, d]) for c in ("a", "b") if c != "a" for d in ["x"]]', '1 allow b x'],
    ['for c, d in {"a": "prompt", "b": "allow"}.items():\n  prefix_rule([c], d)', '2 ask a', '2 allow b'],
    [
      'def no(c, d = "forbidden"):\n  prefix_rule(c.split(" "), d)\n\nno("a b")\nno("c", d = "prompt")',
      '4 deny a b',
      '5 ask c',
    ],
    [
      'def no(*c, **more):\n  prefix_rule(pattern = list(c), **more)\nno("a", "b", decision = "prompt")',
      '3 ask a b',
    ],
    [
      'def d(c):\n  if c in ["a"]:\n    return "prompt"\n  elif not c:\n    pass\n  else:\n    return "forbidden"\nprefix_rule(["a"], d("a")); prefix_rule(["b"], d("b"))',
      '8 ask a',
      '8 deny b',
    ],
    [
      'for c in ["a", "b", "c", "d"]:\n  if c == "a": continue\n  if c == "c": break\n  prefix_rule([c])',
      '4 allow b',
    ],
    ['x = "b"\nprefix_rule([f"a{x}", "%s1" % x, "{}2".format(x), "-".join([x, x])])', '2 allow ab b1 b2 b-b'],
    [
      'P = ["a"]\nprefix_rule(P)\nP.append("b")\nP += ["c"]\nprefix_rule(P[1:] + [P[0]])',
      '2 allow a',
      '5 allow b c a',
    ],
    ['prefix_rule(["a"], "allow" if False else "prompt")', '1 ask a'],
    ['prefix_rule(["a"], match = ["a b", "a c"], not_match = ["b"])', '1 allow a b'],
    ['prefix_rule(["a"], match = [["a", "b c"]])', "1 allow a 'b c'"],
  ])
    it(`gives the rules of ${JSON.stringify(text)}`, () => {
      const { rules, others } = read(text);
      expect(rules.map(({ line, decision, example }) => `${line} ${decision} ${example.subject}`)).to.eql(
        expected,
      );
      expect(others).to.eql([]);
      expect(hasAllowRules(hostWith({ '/home/user/.codex/rules/a.rules': text }))).to.equal(
        expected.some((each) => each.includes(' allow ')),
      );
    });

  for (const [text, ...lines] of [
    ['prefix_rule(WORDS, "prompt")', 1],
    ['prefix_rule(["a"], decision = "prompt".lower())', 1],
    ['D = "allow"\nD = unknown()\nprefix_rule(["a"], D)', 2, 3],
    ['P = ["a"]\nP.insert(0, "b")\nprefix_rule(P)', 2, 3],
    ['prefix_rule("git push", "forbidden")', 1],
    ['prefix_rule([], "forbidden")', 1],
    ['prefix_rule(["a"] decision = "forbidden")', 1],
    ['prefix_rule(["a"], "allow" if not True or True else "prompt")', 1],
    ['def f():\n  f()\nf()', 3],
    [`x = "ab"\nfor _ in [${'0,'.repeat(60)}]:\n  x = x + x`, 2],
    [`L = [${'0,'.repeat(99)}]\n[0 for a in L for b in L for c in L for d in L for e in L]`, 2],
  ])
    it(`names what it cannot read in ${JSON.stringify(text.slice(0, 70))}`, () => {
      const { rules, others } = read(text);
      expect(rules).to.eql([]);
      expect(others.map(({ line }) => line)).to.eql(lines);
      expect(hasAllowRules(hostWith({ '/home/user/.codex/rules/a.rules': text }))).to.equal(true);
    });

  it('names the rules that are not about commands', () =>
    expect(
      read('network_rule("a.test", "https", "deny")\nhost_executable("git", ["/bin/git"])').others.map(
        ({ name }) => name,
      ),
    ).to.eql(['each network_rule of a.rules', 'each host_executable of a.rules']));
});

describe('a pattern of Codex', () => {
  for (const [pattern, meant, instead] of [
    [['npm', 'publish', '*'], 'npm publish example', 'pattern = ["npm", "publish"]'],
    [['npm', 'publish', '.*'], 'npm publish example', 'pattern = ["npm", "publish"]'],
    [['npm', 'publish:*'], 'npm publish', 'pattern = ["npm", "publish"]'],
    [['git', 'push', '<remote>'], 'git push example', 'pattern = ["git", "push"]'],
    [['git', '*', '--force'], 'git example --force'],
    [['git', 'push', '--force*'], 'git push --force', 'pattern = ["git", "push", "--force"]'],
    [['cat', '*.pem'], 'cat example.pem'],
    [['mkfs.*'], 'mkfs.example'],
    [['dd', 'if='], 'dd if=example'],
    [['git push'], 'git push', 'pattern = ["git", "push"]'],
    [['git push *'], 'git push example', 'pattern = ["git", "push"]'],
    [['git', 'reset --hard'], 'git reset --hard', 'pattern = ["git", "reset", "--hard"]'],
    [['git', ['clean', 'reset --hard']], 'git reset --hard', 'pattern = ["git", "reset", "--hard"]'],
    [['git', 'push', 'origin main'], 'git push origin main', 'pattern = ["git", "push", "origin", "main"]'],
    [['mkfs', 'wipefs -a'], 'mkfs', 'one rule each: pattern = ["mkfs"]; pattern = ["wipefs", "-a"]'],
    [
      ['git push', 'git reset'],
      'git push',
      'one rule each: pattern = ["git", "push"]; pattern = ["git", "reset"]',
    ],
    [['curl', 'wget'], 'curl', 'pattern = [["curl", "wget"]]'],
    [['npm', 'yarn', 'pnpm'], 'npm', 'pattern = [["npm", "yarn", "pnpm"]]'],
    [['git', 'push', 'pull'], 'git push', 'pattern = ["git", ["push", "pull"]]'],
    [['git', 'push', '--force', '-f'], 'git push --force', 'pattern = ["git", "push", ["--force", "-f"]]'],
    [
      [
        ['git', 'push'],
        ['npm', 'publish'],
      ],
      'git push',
      'one rule each: pattern = ["git", "push"]; pattern = ["npm", "publish"]',
    ],
    [['git', 'push|pull'], 'git push', 'pattern = ["git", ["push", "pull"]]'],
    [['git', '(push|pull)'], 'git push', 'pattern = ["git", ["push", "pull"]]'],
    [['git', '{push,pull}'], 'git push', 'pattern = ["git", ["push", "pull"]]'],
    [['^git\\s+push.*'], 'git push', 'pattern = ["git", "push"]'],
    [['Bash(git push:*)'], 'git push', 'pattern = ["git", "push"]'],
    [['/usr/bin/git', 'push'], 'git push', 'pattern = ["git", "push"]'],
    [['bash', '-lc', 'git push'], 'git push', 'pattern = ["git", "push"]'],
    [['CI=1', 'deploy'], 'CI=1 deploy'],
    [['curl', '|', 'sh'], 'curl | sh'],
    [['cat', '~/.ssh/id_rsa'], 'cat ~/.ssh/id_rsa'],
    [['ls', ['/', '$HOME']], 'ls $HOME'],
  ])
    it(`${JSON.stringify(pattern)} misses ${meant}`, () => {
      const [{ example, defect, covers }] = ruleOf(pattern);
      expect([example.subject, defect.instead, covers(example)]).to.eql([meant, instead, false]);
    });

  for (const [pattern, decision, more] of [
    [['git', 'rm']],
    [['git', 'stash', 'push']],
    [['docker', 'kill']],
    [['npm', 'ls']],
    [['sudo', 'rm']],
    [['yarn', 'npm', 'publish']],
    [['pkill', 'node']],
    [['git', 'clean', '-f', '-f']],
    [['go', 'test', './...']],
    [['git', 'reset', '--hard', 'HEAD~1']],
    [['git', 'commit', '-m', 'fix a typo']],
    [['psql', '-c', 'DROP DATABASE']],
    [['find', '.', '-name', '*.ts']],
    [['rg', '^foo|bar']],
    [['bash', '-c']],
    [['/bin/zsh', '-lc', 'X=1 npm test > out']],
    [['./scripts/deploy.sh']],
    [[['./mvnw', '.\\mvnw.cmd'], 'deploy']],
    [[['git', '/usr/bin/git'], 'push']],
    [
      [
        ['npm', 'pnpm'],
        ['publish', 'unpublish'],
      ],
    ],
    [
      [
        ['rm', 'trash'],
        ['-r', '-rf'],
      ],
    ],
    [[['python', 'python3', 'py'], ['-m']]],
    [[['cat', 'bat']]],
    [[['curl', 'http', 'xh']]],
    [['/usr/bin/git', 'status'], 'allow'],
    [['open', '-a', 'some app'], 'allow'],
    [[['./mvnw', '.\\mvnw.cmd']], 'prompt', ', match = [r".\\mvnw.cmd deploy"]'],
    [['say', 'two words'], 'forbidden', ', match = [["say", "two words"]]'],
  ])
    it(`${JSON.stringify(pattern)} is sound`, () => {
      const [{ example, defect, covers }, ...rest] = ruleOf(pattern, decision, more);
      expect([defect, covers(example), rest]).to.eql([undefined, true, []]);
    });

  it("is also tried with an example of its author's that no turn would match", () => {
    const rules = ruleOf(['git', 'reset'], 'forbidden', ', match = ["git reset HEAD~1", "git reset a"]');
    expect(rules.map(({ example, defect }) => [example.subject, Boolean(defect)])).to.eql([
      ['git reset a', false],
      ['git reset HEAD~1', true],
    ]);
  });

  const [{ covers }] = ruleOf(['git', ['push', 'pull']]);
  for (const [isCovered, commands] of [
    [
      true,
      [
        'git push',
        'git  pull a',
        "git 'push' '*'",
        'git "pu"sh',
        '/usr/bin/git push',
        'cd a && git push',
        'a | git push; b',
        'a\ngit push',
      ],
    ],
    [
      false,
      [
        'git',
        'git pushy',
        'git -C . push',
        './git push',
        'X=1 git push',
        'env git push',
        "sh -c 'git push'",
        'git push > a',
        'git push 2>&1',
        'git push HEAD~1',
        'git push *',
        'git push $A',
        'git push "$A"',
        'git push # a',
        'git push &',
        '(git push)',
        '! git push',
        '"git" push',
        "git push 'a",
      ],
    ],
  ])
    for (const subject of commands)
      it(`git push|pull ${isCovered ? 'covers' : 'spares'} ${JSON.stringify(subject)}`, () =>
        expect(covers({ kind: 'run', subject })).to.equal(isCovered));
});
