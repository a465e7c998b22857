import * as z from 'zod';
import { asGiven, flag, type RequestTable, switchEntry } from './entry.js';
import { fileDigest, readJsonObject, realFolder } from './files.js';
import { MAX_IMAGE_BYTES, readImage } from './images.js';
import { POLICY_FLAGS, policyFromFlags, policySchema, toPolicy } from './policy.js';
import { withObjectRoot } from './schema-root.js';
import { SETUP_OPTIONS } from './setup-options.js';

// A leading dash would make a flag of it in the vendor's argv.
const word = z
  .string()
  .regex(/^[^-\p{Cc}][^\p{Cc}]{0,999}$/u, 'must be one line of text that does not start with "-"');

const STANDARD_SESSION = '00000000-0000-4000-8000-000000000000';
const SANDBOXES = ['read-only', 'workspace-write'] as const;

/** The options that adapters express. An adapter's digest follows this order, so new ones go last. */
export const REQUEST_OPTIONS: RequestTable = {
  model: {
    schema: word,
    flags: [flag('model', { text: '<id>' }, 'A model id, passed on as it is.')],
    cannot: 'choose a model',
    dimension: 'modelSelection',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: () => ({ model: 'standard-model-id' }),
  },
  effort: {
    schema: z.string(),
    flags: [flag('effort', { text: '<level>' }, 'A level from "harn adapter show".')],
    cannot: 'choose an effort',
    dimension: 'effortSelection',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: ({ effortValues }) => (effortValues.length > 0 ? { effort: effortValues.at(-1) } : undefined),
  },
  maxTurns: {
    schema: z.int().min(1),
    flags: [flag('max-turns', { integer: '<n>' }, 'The most model rounds.')],
    cannot: 'cap model rounds',
    dimension: 'maxTurns',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: () => ({ maxTurns: 7919 }),
  },
  sandbox: {
    schema: z.enum(SANDBOXES),
    flags: [flag('sandbox', { oneOf: SANDBOXES }, 'What the agent may write.')],
    cannot: 'enforce a sandbox',
    dimension: 'filesystemPolicyProjection',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: () => ({ sandbox: 'read-only' }),
  },
  writableRoots: {
    schema: z.array(z.string()),
    flags: [
      flag('writable-root', { text: '<dir>', repeated: true }, 'Another folder that workspace-write opens.'),
    ],
    mapPaths: (roots, change) => roots.map(change),
    cannot: 'add writable roots',
    dimension: 'filesystemPolicyProjection',
    toRequest: (roots) => roots.map((root) => realFolder(root, 'writable root')),
    resumeKey: (roots, portable) => roots.map(portable),
    sample: () => ({ sandbox: 'workspace-write', writableRoots: ['/standard-root'] }),
  },
  policy: {
    schema: policySchema,
    flags: POLICY_FLAGS,
    fromFlags: policyFromFlags,
    cannot: 'apply allow, deny or ask',
    dimension: 'policyMapping',
    toRequest: toPolicy,
    resumeKey: asGiven,
    sample: () => ({ policy: { shell: 'allow', edit: 'deny' } }),
  },
  resume: {
    schema: word,
    flags: [flag('resume', { text: '<session-id>' }, 'Continue this session.')],
    cannot: 'resume a session',
    dimension: 'resume',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: () => ({ resume: STANDARD_SESSION }),
  },
  images: {
    schema: z.array(z.string()),
    flags: [flag('image', { text: '<file>', repeated: true }, 'Attach an image.')],
    mapPaths: (files, change) => files.map(change),
    cannot: 'attach images',
    dimension: 'images',
    toRequest: (files) => Promise.all(files.map(readImage)),
    resumeKey: (files) => files.map((file) => fileDigest(file, MAX_IMAGE_BYTES)),
    sample: () => ({ images: [{ path: '/standard.png', mediaType: 'image/png', base64: 'AA==' }] }),
  },
  schema: {
    schema: z.record(z.string(), z.unknown()),
    flags: [flag('schema', { text: '<file>' }, 'A JSON Schema that the answer must fit.')],
    fromFlags: ({ schema }) => readJsonObject(String(schema), 'schema', '{ "type": "object", …'),
    cannot: 'take an output schema',
    dimension: 'structuredOutput',
    toRequest: withObjectRoot,
    resumeKey: asGiven,
    sample: () => ({ schema: { type: 'object', properties: { answer: { type: 'string' } } } }),
  },
  ...SETUP_OPTIONS,
  ephemeral: {
    ...switchEntry('ephemeral', 'Have the vendor store no conversation.'),
    cannot: 'keep a conversation from being stored',
    dimension: 'ephemeral',
  },
  continue: {
    ...switchEntry('continue', "Resume this folder's latest conversation."),
    cannot: 'find the latest conversation',
    dimension: 'resume',
  },
  fork: {
    ...switchEntry('fork', 'Resume into a new conversation, and leave the old one as it was.'),
    cannot: 'fork a conversation',
    dimension: 'fork',
    sample: () => ({ resume: STANDARD_SESSION, fork: true }),
  },
  // A budget does not change what an answer is an answer to, so a resume with a higher one keeps finished agents.
  budgetUsd: {
    schema: z.number().positive(),
    flags: [flag('budget-usd', { dollars: '<x>' }, 'End the turn once it has cost this much.')],
    cannot: 'keep a money budget',
    dimension: 'spendCap',
    toRequest: asGiven,
    resumeKey: false,
    sample: () => ({ budgetUsd: 79.19 }),
  },
  budgetTokens: {
    schema: z.int().min(1),
    flags: [flag('budget-tokens', { integer: '<n>' }, 'End the turn once it has used this many tokens.')],
    cannot: 'keep a token budget',
    dimension: 'spendCap',
    toRequest: asGiven,
    resumeKey: false,
    sample: () => ({ budgetTokens: 7_919_000 }),
  },
  fallbackModel: {
    schema: word,
    flags: [flag('fallback-model', { text: '<id>' }, 'The model to use when the first is unavailable.')],
    cannot: 'fall back to another model',
    dimension: 'modelSelection',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: () => ({ fallbackModel: 'standard-fallback-id' }),
  },
};
