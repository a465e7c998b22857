import { delimiter } from 'node:path';
import type { SetupFiles } from '../../index.js';

export const bashOnPath: SetupFiles['bashOnPath'] = (folder, host, { isCommand, env }) => ({
  name: 'bash',
  prelude: `${isCommand} || PATH=\${PATH#*:} exec bash "$@"`,
  invoke: (invocation) => ({
    ...invocation,
    env: { ...invocation.env, ...env, PATH: `${folder}${delimiter}${host.env.PATH}` },
  }),
});
