// Kilo's sandbox. A project can switch it on and close the network, and can loosen nothing.
import type { FoundSetup, Reach, SetupChange } from '../../../sdk/index.js';
import { parts, setup } from '../../../sdk/kit/index.js';
import { objectOr, type Place } from './layers.js';

const WITHHELD: Reach[] = ['network', 'write ~/'];
const HEEDED: Record<string, unknown> = { enabled: true, network: 'deny' };

export function readSandbox({ brand, configs }: Place): Pick<FoundSetup, 'sandboxes' | 'others'> {
  const own = brand.hasSandbox ? configs : [];
  const reason = "A project can only tighten the sandbox. This is heeded in a user's own config alone.";
  return {
    sandboxes: own
      .filter(({ fields }) => objectOr(fields.sandbox).enabled === true)
      .map(({ source }) => ({
        file: source.file,
        line: source.lineOf(['sandbox', 'enabled']),
        text: 'sandbox.enabled',
        withholds: WITHHELD,
      })),
    others: own.flatMap(({ source, fields }) =>
      Object.entries(objectOr(fields.sandbox))
        .filter(([key, value]) => HEEDED[key] !== value && value !== false && String(value) !== '')
        .map(([key]) => parts.partAt(source, ['sandbox', key], `the key sandbox.${key}`, { reason })),
    ),
  };
}

export function withhold(need: Reach, { brand, configs, host }: Place): SetupChange[] | string {
  if (need !== 'network' && need !== 'processes' && !/^write (~\/|\.\.\/|\.git\/)/.test(need))
    return 'Its sandbox withholds only the network, other processes, and writing to .git or outside the project.';
  const own = configs.findLast(({ source }) => source.file.includes(`/${brand.name}.json`));
  return [
    setup.change(
      own?.source.file ?? `${host.cwd}/${brand.files[0]}`,
      'switch the sandbox on',
      (source) => setup.set(source, ['sandbox', 'enabled'], true),
      { costs: ['A command that needs the network, such as an install, will fail.'] },
    ),
  ];
}
