/**
 * Says how to start the CLI for one turn. The prompt goes to stdin, never into the arguments.
 * For a request that cannot be expressed, return `{ refusal: 'Why.' }`.
 * @param {import('harn/sdk').TurnRequest} request
 * @returns {import('harn/sdk').Invocation | import('harn/sdk').Refusal}
 */
export function plan({ prompt, model }) {
  return { args: ['--json', ...(model ? ['--model', model] : [])], input: prompt };
}
