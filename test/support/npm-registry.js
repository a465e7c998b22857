import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { listenOnLoopback } from '../../src/lab/model/loopback.ts';
import { defer } from './world.js';

/**
 * An npm registry on loopback, which the world's own ~/.npmrc then names (unless `isDefault` is false).
 * `downloads` lists each tarball that was asked for, as `name@version`. `onDownload(spec)` may be set: it can wait, and
 * can return a status to answer with.
 */
export async function startRegistry(world, { isDefault = true } = {}) {
  const packages = new Map();
  const tarballs = new Map();
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(request.url.slice(1));
    registry.requests.push(path);
    const spec = /^-\/(.+)\.tgz$/.exec(path)?.[1];
    if (spec) registry.downloads.push(spec);
    const body = spec ? tarballs.get(spec) : JSON.stringify(packages.get(path));
    const status = (spec && (await registry.onDownload?.(spec))) || (body ? 200 : 404);
    response.writeHead(status, { 'cache-control': 'no-store' }).end(status === 200 ? body : '{}');
  });
  const { origin, close } = await listenOnLoopback(server);

  const registry = {
    url: `${origin}/`,
    requests: [],
    downloads: [],
    /** Publishes a package. The last stable version to be published is `latest`. */
    publish(manifest, files = {}, { tag, sized = true } = {}) {
      const { name, version } = manifest;
      const folder = mkdtempSync(join(world.folder, 'package-'));
      const contents = { ...files, 'package.json': JSON.stringify(manifest) };
      for (const [file, text] of Object.entries(contents))
        world.write(join(folder, 'package', file), text, 0o755);
      const tarball = execFileSync('tar', ['-czf', '-', 'package'], { cwd: folder, env: world.env });
      tarballs.set(`${name}@${version}`, tarball);
      const dist = {
        tarball: `${registry.url}-/${name}@${version}.tgz`,
        integrity: `sha512-${createHash('sha512').update(tarball).digest('base64')}`,
        unpackedSize: sized ? Object.values(contents).join('').length : undefined,
      };
      const known = packages.get(name) ?? { name, versions: {}, 'dist-tags': {}, time: {} };
      known.versions[version] = { ...manifest, dist, hasInstallScript: manifest.scripts && true };
      known.time[version] = '2026-01-02T03:04:05.000Z';
      if (tag || !version.includes('-')) known['dist-tags'][tag ?? 'latest'] = version;
      packages.set(name, known);
    },
    /** Publishes a release of an adapter's CLI. It answers `--version`, and leaves all else to the shell `script`. */
    release({ npmPackage, profile }, version, { script = '', manifest, files, ...options } = {}) {
      const cli = `#!/bin/sh\nif [ "$1" = --version ]; then echo ${version}; exit; fi\n${script}\n`;
      const named = { name: npmPackage.name, version, bin: { [profile.binary]: 'cli' }, ...manifest };
      registry.publish(named, { cli, ...files }, options);
    },
    close,
  };
  defer(registry.close);
  if (isDefault) world.write(join(world.home, '.npmrc'), `registry=${registry.url}\nfetch-retries=0\n`);
  return registry;
}

/** Pins releases in the world's project, by adapter id. */
export function pin(world, releases) {
  const adapters = Object.fromEntries(Object.entries(releases).map(([id, release]) => [id, { release }]));
  world.write('.harnery/config.jsonc', JSON.stringify({ adapters }));
}
