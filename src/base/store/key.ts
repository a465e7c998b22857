import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  randomUUID,
} from 'node:crypto';
import { link, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { dataFolder } from '../config/paths.js';
import { HarnError } from '../errors/harn-error.js';
import { errnoOf, ioError } from '../errors/system-error.js';
import type { Environment } from '../process/launch.js';
import { readBytes } from '../text/read-text.js';
import { digestOfBytes } from './digest.js';

export interface PublicKey {
  keyId: string;
  /** One line, as `harn key` prints it. */
  text: string;
  publicKey: KeyObject;
}

export interface SigningKey extends PublicKey {
  privateKey: KeyObject;
}

export const keyPath = (env: Environment): string => join(dataFolder(env), 'signing-key.pem');

/** This host's key, if it has one. Creates nothing. */
export async function readKey(env: Environment): Promise<SigningKey | undefined> {
  const pem = await readBytes(keyPath(env));
  if (!pem) return undefined;
  try {
    const privateKey = createPrivateKey(pem);
    if (privateKey.asymmetricKeyType !== 'ed25519') throw new TypeError('not Ed25519');
    return { ...describe(createPublicKey(privateKey)), privateKey };
  } catch (cause) {
    throw new HarnError('io', `${keyPath(env)} is not an Ed25519 private key.`, {
      hint: 'Restore it, or remove it to start a new key. What the old key sealed then needs its public key.',
      cause,
    });
  }
}

/** This host's key, made on first use. Of several processes that race, one wins and all use its key. */
export async function ensureKey(env: Environment): Promise<SigningKey> {
  const existing = await readKey(env);
  if (existing) return existing;

  const path = keyPath(env);
  const draft = `${path}.${randomUUID()}`;
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(draft, privateKey.export({ type: 'pkcs8', format: 'pem' }), { mode: 0o600, flush: true });
    await link(draft, path);
    return { ...describe(publicKey), privateKey };
  } catch (error) {
    const winner = errnoOf(error) === 'EEXIST' ? await readKey(env) : undefined;
    if (winner) return winner;
    throw ioError(`create the signing key ${path}`, error, 'XDG_DATA_HOME');
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}

/** Reads what `harn key` prints. Gives `undefined` for anything else. */
export function parsePublicKey(text: string): PublicKey | undefined {
  const x = /^ed25519:([\w-]{43})$/.exec(text.trim())?.[1];
  return x ? describe(createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } })) : undefined;
}

function describe(publicKey: KeyObject): PublicKey {
  const text = `ed25519:${publicKey.export({ format: 'jwk' }).x}`;
  return { keyId: digestOfBytes(text).slice(-16), text, publicKey };
}
