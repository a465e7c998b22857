/** Every key is commented out, so that the file overrides nothing in a user's own config. */
export const CONFIG_TEMPLATE = `// harn's settings for this project. Commit this file; git ignores the rest of
// .harnery. It is read after your own ~/.config/harn/config.jsonc, which is the
// only place where "adapters.<id>.binary" counts.
{
  // The adapter of a command that names none. See: harn adapter list
  // "defaultAdapter": "<id>",

  // Let only stored logins pay, never a key or token variable.
  // "workflow": { "subscriptionOnly": true },

  // Switch an adapter on or off for commands that name none.
  // "adapters": { "<id>": { "enabled": false } },

  // Pin a vendor's CLI to one version. Then run: harn adapter install
  // "adapters": { "<id>": { "release": "1.2.3" } },
}
`;

const FIRST_TEMPLATE = CONFIG_TEMPLATE.replace(/\n {2}\/\/ Pin a vendor.*\n.*\n/, '');

/** Whether a config is still as `init` wrote it, in this release or the first. */
export const isTemplate = (text = ''): boolean => [CONFIG_TEMPLATE, FIRST_TEMPLATE].includes(text);
