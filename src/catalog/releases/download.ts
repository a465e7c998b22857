import * as z from 'zod';
import type { Adapter } from '../../sdk/index.js';
import { type NpmOptions, packageOf, viewPackage } from './npm.js';
import { listReleases, unknownRelease } from './versions.js';

export interface Download {
  /** The release and this machine's platform packages, as a manifest's `dependencies`. */
  dependencies: Record<string, string>;
  /** Their unpacked size. Absent unless the registry gives it for each. */
  bytes?: number;
  /** Whether they depend on further packages, which `bytes` leaves out. */
  hasMore: boolean;
  /** The publisher's reason, if the release is deprecated. */
  deprecated?: string;
}

const specs = z.record(z.string(), z.string()).catch({});
const names = z.union([z.array(z.string()), z.string().transform((only) => [only])]).catch([]);
const manifestSchema = z.object({
  dependencies: specs,
  optionalDependencies: specs,
  deprecated: z.string().optional().catch(undefined),
  os: names,
  cpu: names,
  dist: z.object({ unpackedSize: z.number().optional() }).catch({}),
});
type Manifest = z.infer<typeof manifestSchema>;

/**
 * Asks the registry what a release is made of. Platform packages are optional to npm, which would pass over one that
 * failed to download, and the release would look broken. So the ones for this machine are asked for by name.
 */
export async function planDownload(
  adapter: Adapter,
  version: string,
  options: NpmOptions,
): Promise<Download> {
  const { name } = packageOf(adapter);
  const view = async (spec: string): Promise<Manifest | undefined> => {
    const fields = ['name', 'version', ...Object.keys(manifestSchema.shape)];
    return manifestSchema.safeParse(await viewPackage(spec, fields, `install ${name}@${version}`, options))
      .data;
  };
  const main = await view(`${name}@${version}`);
  if (!main) throw unknownRelease(adapter, await listReleases(adapter, options), version);

  const optional = Object.entries(main.optionalDependencies);
  const candidates = await Promise.all(
    optional
      .filter(([part]) => isNamedForThisMachine(part))
      .map(async ([part, range]) => {
        const manifest = await view(range.startsWith('npm:') ? range.slice(4) : `${part}@${range}`);
        return manifest && fitsThisMachine(manifest) ? [{ part, range, manifest }] : [];
      }),
  );
  const parts = [{ part: name, range: version, manifest: main }, ...candidates.flat()];
  const sizes = parts.flatMap(({ manifest }) => manifest.dist.unpackedSize ?? []);
  const needed = parts.flatMap(({ manifest }) =>
    Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
  );
  return {
    dependencies: Object.fromEntries(parts.map(({ part, range }) => [part, range])),
    bytes: sizes.length === parts.length ? sizes.reduce((sum, size) => sum + size) : undefined,
    deprecated: main.deprecated,
    hasMore:
      needed.some((part) => !(part in main.optionalDependencies && /darwin|linux|win/.test(part))) ||
      (optional.length > 0 && parts.length === 1),
  };
}

function isNamedForThisMachine(part: string): boolean {
  if (!part.includes(process.platform) || !part.includes(process.arch)) return false;
  if (process.platform !== 'linux') return true;
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return part.includes('musl') === !header.glibcVersionRuntime;
}

function fitsThisMachine({ os, cpu }: Manifest): boolean {
  return (
    (os.length === 0 || os.includes(process.platform)) && (cpu.length === 0 || cpu.includes(process.arch))
  );
}
