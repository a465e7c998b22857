import type { Login } from '../../sdk/index.js';

export const login: Login = {
  args: ['login', 'status'],
  // The answer is on stderr, and for a key it quotes part of it.
  parse({ exitCode, stdout, stderr }) {
    const said = `${stdout}\n${stderr}`;
    if (exitCode !== 0) return /^Not logged in/m.test(said) ? { loggedIn: false } : undefined;
    if (/API key/.test(said)) return { loggedIn: true, method: 'key' };
    return /ChatGPT/.test(said) ? { loggedIn: true, method: 'account' } : { loggedIn: true };
  },
};
