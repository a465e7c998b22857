import * as z from 'zod';
import { suggest } from '../../base/errors/suggest.js';
import { DIMENSIONS } from '../../sdk/dimensions.js';
import type { Adapter, Profile } from '../../sdk/index.js';
import { FEATURES } from '../../turn/options/features.js';
import { profileSchema } from './schemas.js';

const callable = z.custom((value) => typeof value === 'function', 'must be a function');
const words = z.array(z.string());

const hookPlace = z.object({ path: words.min(1), entry: callable });

const adapterSchema = z.object({
  profile: profileSchema,
  features: words,
  limits: z.record(z.string(), z.string()).optional(),
  plan: callable,
  normalize: callable,
  fixture: z.object({
    source: z.enum(['recording', 'documentation']),
    request: z.object({ prompt: z.string() }),
    output: z.custom(Array.isArray, 'must be an array'),
    expected: z.object({ text: z.string() }),
  }),
  optional: z.boolean().optional(),
  version: z.object({ args: words.optional(), parse: callable.optional() }).optional(),
  npmPackage: z
    .object({
      name: z.string().regex(/^(@\w[\w.-]*\/)?\w[\w.-]*$/, 'must be the name of an npm package'),
      noUpdateEnv: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.string()).optional(),
    })
    .optional(),
  fallbackBinary: z.object({ name: z.string(), args: words, identifies: callable }).optional(),
  inspect: callable.optional(),
  login: z.object({ args: words, parse: callable }).optional(),
  hooks: z
    .object({
      file: z
        .string()
        .refine(
          (file) => file.split('/').every((name) => !['', '.', '..'].includes(name)),
          'must be a path within the project',
        ),
      required: z.record(z.string(), z.unknown()).optional(),
      tolerates: words.optional(),
      before: hookPlace.optional(),
      after: hookPlace.extend({ reply: callable.optional() }).optional(),
      sessionField: z.string(),
      note: z.string().optional(),
      obstacle: callable.optional(),
    })
    .optional(),
  guardrails: z
    .object({
      setup: callable,
      standIn: callable,
      pathRules: callable,
      search: callable,
      exercise: callable,
      trustHooks: callable,
      lingers: callable,
    })
    .partial()
    .optional(),
  stored: z.object({ recognises: callable, read: callable }).optional(),
  oneShot: z
    .object({
      args: words,
      help: words.optional(),
      json: z.array(words).optional(),
      resultFields: words.optional(),
      allowShell: words.optional(),
      adaptCall: callable.optional(),
      uses: z.array(z.object({ name: z.string(), run: callable })).optional(),
    })
    .optional(),
  redirect: z
    .object({
      protocol: z.string(),
      configure: callable,
      homeVariables: callable.optional(),
      trust: callable.optional(),
      refuseFolder: callable.optional(),
      promptIn: callable.optional(),
      readResult: callable.optional(),
      followUp: callable.optional(),
      model: z.object({ id: z.string() }),
      shell: callable,
      write: callable,
    })
    .optional(),
});

/** Gives the adapter with a clean copy of its profile, or says what is wrong with it. */
export function validateAdapter(candidate: unknown): { adapter: Adapter } | { problem: string } {
  // The registry keeps a copy, which would lack what an instance of a class inherits.
  const own = typeof candidate === 'object' && candidate !== null ? { ...candidate } : candidate;
  const parsed = adapterSchema.safeParse(own, { jitless: true });
  if (!parsed.success) {
    const faults = parsed.error.issues.map(
      ({ path, message }) => `${path.join('.') || 'adapter'}: ${message}`,
    );
    return { problem: faults.slice(0, 3).join('; ') };
  }
  const profile: Profile = parsed.data.profile;
  const stray = Object.keys({ ...profile.capabilities, ...profile.notApplicable }).find(
    (name) => !(DIMENSIONS as readonly string[]).includes(name),
  );
  if (stray !== undefined)
    return { problem: `profile: "${stray}" is not a dimension. ${suggest(stray, DIMENSIONS)}` };
  const misspelt = parsed.data.features.find((name) => !Object.hasOwn(FEATURES, name));
  if (misspelt !== undefined)
    return {
      problem: `features: "${misspelt}" is not a feature. ${suggest(misspelt, Object.keys(FEATURES))}`,
    };
  const both = DIMENSIONS.find((name) => profile.capabilities[name] && profile.notApplicable?.[name]);
  if (both) return { problem: `profile: ${both} is both claimed and not applicable` };
  return { adapter: { ...(own as Adapter), profile } };
}
