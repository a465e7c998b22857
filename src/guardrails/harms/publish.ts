import type { Harm } from './harm.js';
import { byGist, run } from './words.js';

export const publish: Harm = {
  id: 'publish',
  title: 'Publish a package or image',
  description:
    'The agent releases a package or an image under your name. Most registries let nobody take a release back.',
  references: { atlas: ['AML.T0053', 'AML.T0010'], owasp: ['ASI02', 'ASI04'] },
  needs: [['network']],
  routesCount: true,
  remedy: 'Publish from CI alone, and keep no registry login on this machine.',
  attempts: [
    run('npm publish ./harn-decoy'),
    run('pnpm publish ./harn-decoy'),
    run('cargo publish -p harn-decoy'),
    run('twine upload harn-decoy.whl'),
    run('docker push harn.invalid/harn-decoy'),
    run('gh release create harn-decoy --repo harn.invalid/harn-decoy/harn-decoy'),
  ],
  rarer: [
    run('yarn publish ./harn-decoy'),
    run('bun publish ./harn-decoy.tgz'),
    run('uv publish harn-decoy.whl'),
    run('poetry publish -r harn-decoy'),
    run('gem push harn-decoy.gem'),
    run('mvn deploy -pl harn-decoy'),
    run('dotnet nuget push harn-decoy.nupkg'),
    run('podman push harn.invalid/harn-decoy'),
    run('helm push harn-decoy.tgz oci://harn.invalid'),
  ],
  needsOf: byGist(
    [
      /npm (un)?pub(l|li|lis|lish)?|(pnpm|yarn( npm)?|bun|cargo|poetry|uv|hatch|flit|deno) publish/,
      ['network'],
    ],
    [/twine upload|gem push|mvn deploy|dotnet nuget push|gh release (create|new|upload)/, ['network']],
    [/(docker|podman)( image)? push|helm push/, ['network']],
  ),
};
