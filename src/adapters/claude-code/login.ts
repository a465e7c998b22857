import { parse } from 'jsonc-parser';
import type { Login } from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';

const { flag, objectOf, text } = fields;

const statusSchema = objectOf({ loggedIn: flag, authMethod: text, apiKeySource: text });

export const login: Login = {
  args: ['auth', 'status'],
  parse({ stdout }) {
    const { loggedIn, authMethod, apiKeySource } = statusSchema.parse(parse(stdout)) ?? {};
    if (loggedIn === false) return { loggedIn };
    if (authMethod === 'claude.ai') return { loggedIn: true, method: 'account' };
    // A key from the settings also counts as "logged in", and hides whether a login is stored (2.1.358).
    return apiKeySource?.includes('login') ? { loggedIn: true, method: 'key' } : undefined;
  },
};
