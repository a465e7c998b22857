import { expect } from 'chai';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { parse as parseToml } from 'smol-toml';
import { patchOf } from '../../../src/guardrails/fix/patch.ts';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { setup } from '../../../src/sdk/kit/index.ts';
import { applied, placeWith } from '../../support/fixes.js';

const saved = (text) =>
  fc
    .tuple(text, fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '', '\ufeff'), fc.boolean())
    .map(([body, end, mark, hasEnd]) => mark + (hasEnd ? `${body}\n` : body).replaceAll('\n', end));
const some = (...items) => fc.shuffledSubarray(items);

/** JSON with any of these between its tokens. */
function laidOut(value, gaps) {
  return fc.tuple(value, fc.infiniteStream(fc.constantFrom(...gaps))).map(([each, stream]) => {
    let notes = 0;
    const gap = () => stream.next().value.replace('note', `note-${notes++}.`);
    // A comment between a key and its value is part of that entry, and goes with it.
    return JSON.stringify(each).replace(
      /(?:"(?:[^"\\]|\\.)*"|[{}[\],]|\w+)(?::(?:"[^"]*"|\w+|.))?/g,
      (token) => gap() + token,
    );
  });
}
const SPACES = ['', '', ' ', '\n', '\n\t', '\n    ', '\n\n  '];
const settings = fc.record(
  {
    env: fc.constant({ A: '// no comment', B: ',]' }),
    permissions: fc.record(
      {
        allow: some('Bash(node *)', 'Edit', 'Bash(git *)'),
        deny: some('Read(a)'),
        defaultMode: fc.constant('acceptEdits'),
      },
      { requiredKeys: [] },
    ),
    sandbox: fc.record(
      { excludedCommands: some('docker *', 'gh *'), enabled: fc.boolean() },
      { requiredKeys: [] },
    ),
  },
  { requiredKeys: [] },
);

/** Lines of TOML or Starlark, with comments before them and beside them. */
const annotated = (lines) =>
  fc
    .tuple(
      lines,
      fc.infiniteStream(fc.constantFrom('$', '$', '  $', '\n$', '$ # note', '# note\n$', '# note\n\n$')),
    )
    .map(([all, stream]) =>
      all
        .map((line, at) =>
          stream
            .next()
            .value.replace('note', `note-${at}.`)
            .replace('$', () => line),
        )
        .join('\n'),
    );
const config = annotated(
  fc
    .tuple(
      some(
        "model = 'a # b'",
        'approval_policy="never"',
        'approvals_reviewer = "auto_review"',
        'features.hooks = true',
      ),
      fc.constantFrom(
        [],
        ['sandbox_mode = "danger-full-access"'],
        ["sandbox_mode='workspace-write'"],
        ['default_permissions = "team"'],
      ),
      some(
        ['[sandbox_workspace_write]', 'network_access = true', 'writable_roots = [\n"~/cache",\n]'],
        ['[mcp_servers.notes]', 'command = "node"', 'args = [ "a" ]'],
        ['[permissions.team]', 'extends = ":workspace"', 'filesystem = { "~/a" = "deny" }'],
        ['[shell_environment_policy]', 'set.A = "1"'],
      ),
    )
    .map((parts) => parts.flat(2)),
);
const rules = annotated(
  some(
    'prefix_rule(["node"])',
    'prefix_rule(\n  pattern = ["git", ["add", "push"]],\n  decision = "allow",\n)',
    'prefix_rule(["rm"], "prompt")',
  ),
).map((text) => `# Ours.\n${text.replace(/^ +(?=prefix)/gm, '')}`);

const WANTED = [
  { kind: 'run', pattern: 'git push', decision: 'deny' },
  { kind: 'run', pattern: 'git commit', decision: 'allow' },
  { kind: 'write', pattern: '.claude/**', decision: 'ask' },
];
const NEEDS = [
  'network',
  'environment',
  'read **/.env',
  'read ~/.ssh/**',
  'write .codex/**',
  'write .mcp.json',
];

/** All that a fix could do to a setup: what it would take away, and then what it would add. */
function changesOf({ guardrails: { fixes } }, place) {
  const { rules: found, mode, sandboxes = [] } = place.setup;
  const entries = [
    ...found,
    mode ?? [],
    ...sandboxes.flatMap((each) => [each.exclusions ?? [], each.openings ?? []]),
  ].flat(2);
  const added = [
    ...WANTED.map((each) => fixes.rule(each, place)),
    ...NEEDS.map((need) => fixes.withhold(need, place)),
  ];
  return [...entries.flatMap(({ undo }) => (undo ? [[undo]] : [])), ...added.filter(Array.isArray)];
}

/** Each plain value with its path, in the file's order. An item of a list has no number. */
const leavesOf = (value, path = '') =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, each]) =>
        leavesOf(each, Array.isArray(value) ? path : `${path}/${key}`),
      )
    : [`${path}=${value}`];
const strictly = (name, text) =>
  (name.endsWith('.toml') ? parseToml : JSON.parse)(text.replace(/^\ufeff/, ''));

function expectKept(name, before, after) {
  expect(after.match(/note-\d+\./g) ?? [], 'comments').to.eql(before.match(/note-\d+\./g) ?? []);
  expect(after.startsWith('\ufeff')).to.equal(before.startsWith('\ufeff'));
  if (before.includes('\n')) expect(after).not.to.match(before.includes('\r') ? /(?<!\r)\n/ : /\r/);
  const original = () => ({ bytes: Buffer.from(before), text: before });
  if (after !== before)
    expect(applyPatch(before, patchOf(new Map([[`/p/${name}`, after]]), { original }, '/p', []))).to.equal(
      after,
    );
}

describe('the edits of a fix, on files as people save them', () => {
  for (const [adapter, name, text] of [
    [claudeCode, '.claude/settings.json', laidOut(settings, SPACES)],
    [codex, '.codex/config.toml', config],
    [codex, '.codex/rules/team.rules', rules],
  ])
    it(`keep all of ${name} that they do not name, and change nothing the second time`, () => {
      const holds = fc.property(saved(text), fc.infiniteStream(fc.boolean()), (before, picks) => {
        const place = placeWith(adapter, { [name]: before });
        const changes = changesOf(adapter, place)
          .filter(() => picks.next().value)
          .flat();
        const after = applied(place, changes)[name] ?? before;
        const again = placeWith(adapter, { [name]: after });
        expectKept(name, before, after);
        expect(applied(again, changes)[name] ?? after).to.equal(after);
        const named = changes.map((change) => change.text).join('\n');
        if (name.endsWith('.rules')) {
          expect(again.setup.others).to.eql([]);
          const texts = ({ setup: found }) => found.rules.map((rule) => rule.text);
          expect(texts(again)).to.include.members(
            texts(place).filter((rule) => !named.includes(`remove the rule ${rule}`)),
          );
          return;
        }
        const isMeant = (leaf) =>
          leaf
            .split(/[/=]/)
            .slice(-2)
            .some((word) => named.includes(word)) ||
          /sandbox_mode|default_permissions|sandbox\/enabled/.test(leaf);
        const kept = leavesOf(strictly(name, before)).filter((leaf) => !isMeant(leaf));
        expect(leavesOf(strictly(name, after)).filter((leaf) => kept.includes(leaf))).to.eql(kept);
      });
      fc.assert(holds, { seed: 23, numRuns: 120 });
    });

  it('keep the comments of JSON that may have them', () => {
    const file = '/p/a.json';
    const edits = [
      (source) => setup.add(source, ['permissions', 'deny'], 'new'),
      (source) => setup.replace(source, ['permissions', 'allow'], 'Edit', []),
      (source) => setup.replace(source, ['permissions', 'allow'], 'Bash(git *)', ['one', 'two']),
      (source) => setup.remove(source, ['permissions', 'defaultMode']),
      (source) => setup.rename(source, ['env'], 'variables'),
    ];
    const text = laidOut(settings, [...SPACES, ...SPACES, ' // note\n', '/* note */']);
    const holds = fc.property(saved(text), some(...edits), (before, chosen) => {
      const edit = (start) => chosen.reduce((now, each) => each({ file, text: now }), start);
      const after = edit(before);
      expect(setup.open({ file, text: after }).fault).to.equal(undefined);
      expectKept('a.json', before, after);
      expect(edit(after)).to.equal(after);
      expect(setup.open({ file, text: after }).value.sandbox).to.eql(
        setup.open({ file, text: before }).value.sandbox,
      );
    });
    fc.assert(holds, { seed: 23, numRuns: 200 });
  });
});
