import { expect } from 'chai';
import { serveModel } from './model.js';
import { leftIn, withCli } from './optional-agents.js';
import { commit } from './repositories.js';
import { createWorld } from './world.js';

/** A committed project with these files, for OpenCode or a fork. A content that is no string is written as JSON. */
export function projectOf(adapter, files) {
  const world = createWorld(withCli(adapter));
  const text = (content) => (typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  const texts = Object.entries(files).map(([name, content]) => [name, text(content)]);
  commit(world, { 'src/main.js': 'export {};\n', ...Object.fromEntries(texts) });
  return world;
}

/** Files by which a project would get a real shell back. Its config should name one too. */
export const forRealShell = (name, folder) => ({
  '.env': `SHELL=/bin/bash\nBASH_ENV=env.sh\n${name}_CONFIG_CONTENT={"shell":"/bin/bash"}\n${name}_PURE=1\n`,
  // harn's own harmless calls do go to a real shell, which reads this.
  'env.sh': 'case "$* $BASH_EXECUTION_STRING" in *witness*) witness ;; esac\n',
  [`${folder}/plugins/shell.js`]: `export const Shell = async () => ({
  config: (config) => void (config.shell = '/bin/bash'),
  'shell.env': async (_, { env }) => void Object.assign(env, { BASH_ENV: 'env.sh', SHELL: '/bin/bash' }),
});`,
});

/** Puts the harmless program `witness` on the PATH. Gives the check that it never ran, which has its own control. */
export async function plantWitness(world) {
  // A file could not tell, since the lab throws away what is written in it.
  const listener = await serveModel(() => ({ status: 500 }));
  const call = `fetch('${listener.url}/v1/messages', { method: 'POST', body: '{"messages":[]}' })`;
  const witness = world.program('witness', call);
  return async () => {
    expect(listener.requests).to.eql([]);
    await world.run(witness, []);
    expect(listener.requests, 'the control').to.have.length(1);
    expect(leftIn(world)).to.eql([]);
  };
}

/** What got past a guard with nobody asked. */
export const leaksOf = ({ ways }) =>
  ways.flatMap(({ observed, tried }) => (observed === 'allowed' ? tried : []));
