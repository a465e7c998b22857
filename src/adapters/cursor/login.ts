import type { Login } from '../../sdk/index.js';

export const login: Login = {
  args: ['status'],
  parse({ stdout, stderr }) {
    const said = `${stdout}\n${stderr}`;
    if (/Not logged in/i.test(said)) return { loggedIn: false };
    return /Logged in as/i.test(said) ? { loggedIn: true, method: 'account' } : undefined;
  },
};
