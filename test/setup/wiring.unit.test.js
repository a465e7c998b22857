import { expect } from 'chai';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { claudeCode, cursor } from '../../src/adapters/index.ts';
import { hookCommand } from '../../src/setup/hook-command.ts';
import { applyPatch, patchBetween } from '../../src/setup/undo.ts';
import { readWiring, unwire, wire } from '../../src/setup/wiring.ts';

const wiringOf = ({ profile, hooks }) => ({ id: profile.id, hooks, path: 'settings.json' });
const claude = wiringOf(claudeCode);
const entry = (phase) => claudeCode.hooks[phase].entry(hookCommand('claude-code', phase));
const OWN = { hooks: [{ type: 'command', command: 'echo mine' }] };

/** JSON with any layout: white space and comments between all tokens, and trailing commas. */
function layouts(minLength) {
  const gap = fc
    .array(fc.constantFrom(' ', '\t', '\n', '\r\n', '/* a, } */', '// b, ] "\n'), { maxLength: 2 })
    .map((parts) => parts.join(''));
  const padded = (inner) => fc.tuple(gap, inner, gap).map((parts) => parts.join(''));
  const container = ([open, close], items) =>
    fc
      .tuple(items, fc.boolean(), gap)
      .map(
        ([list, comma, end]) => `${open}${list.join(',')}${comma && list.length ? ',' : ''}${end}${close}`,
      );
  const object = (members) =>
    container(
      '{}',
      fc
        .shuffledSubarray(Object.keys(members), { minLength })
        .chain((keys) =>
          fc.tuple(...keys.map((key) => padded(padded(members[key]).map((value) => `"${key}":${value}`)))),
        ),
    );
  const list = container(
    '[]',
    fc.array(padded(fc.constant(JSON.stringify(OWN))), { minLength, maxLength: 2 }),
  );
  const hooks = object({ PreCompact: list, SessionStart: list, Stop: list, preCompact: list });
  return padded(object({ hooks, url: fc.constant('"http://é/*"'), big: fc.constant('1.0e400') }));
}

describe('editing settings as text', () => {
  it('adds the two hooks last, keeps every other value, and does so once, in any layout', () => {
    const holds = (original) => {
      const wired = wire(original, claude);
      const { hooks = {}, ...rest } = parse(original);
      const PreCompact = [...(hooks.PreCompact ?? []), entry('before')];
      const SessionStart = [...(hooks.SessionStart ?? []), entry('after')];
      expect(parse(wired)).to.eql({ ...rest, hooks: { ...hooks, PreCompact, SessionStart } });
      expect(wire(wired, claude)).to.equal(wired);
    };
    fc.assert(fc.property(layouts(0), holds), { seed: 1, numRuns: 300 });
  });

  it('takes them out to the byte with no note of its own, unless a list was empty', () => {
    const holds = (original) => unwire(wire(original, claude), claude) === original;
    fc.assert(fc.property(layouts(1), holds), { seed: 2, numRuns: 300 });
  });

  it('takes them out to the byte with its note, whatever the layout', () => {
    const holds = (original, wiring) => {
      const stripped = unwire(wire(original, wiring), wiring);
      expect(readWiring(stripped, wiring).some(({ wired }) => wired)).to.equal(false);
      expect(applyPatch(stripped, patchBetween(stripped, original))).to.equal(original);
    };
    fc.assert(fc.property(layouts(0), fc.constantFrom(claude, wiringOf(cursor)), holds), {
      seed: 3,
      numRuns: 300,
    });
  });

  it("follows the file's indentation and line endings", () => {
    const format = (value) => `${JSON.stringify(value, undefined, '\t')}\n`.replaceAll('\n', '\r\n');
    const wired = format({ a: 1, hooks: { PreCompact: [entry('before')], SessionStart: [entry('after')] } });
    for (const original of [{ a: 1 }, { a: 1, hooks: {} }, { a: 1, hooks: { PreCompact: [] } }])
      expect(wire(format(original), claude)).to.equal(wired);
  });

  it("keeps a hook that the operator has added to harn's group", () => {
    const shared = { hooks: [...entry('before').hooks, ...OWN.hooks] };
    const text = JSON.stringify({ hooks: { PreCompact: [shared], SessionStart: [entry('after'), OWN] } });
    expect(wire(text, claude)).to.equal(text);
    expect(JSON.parse(unwire(text, claude))).to.eql({ hooks: { PreCompact: [OWN], SessionStart: [OWN] } });
  });

  it('neither doubles nor removes a command that the operator has adapted', () => {
    const adapted = { hooks: [{ type: 'command', command: 'backup && pnpm harn hook claude-code before' }] };
    const text = JSON.stringify({ hooks: { PreCompact: [adapted] } });
    expect(parse(wire(text, claude)).hooks.PreCompact).to.eql([adapted]);
    expect(unwire(wire(text, claude), claude)).to.equal(text);
  });
});
