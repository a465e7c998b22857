import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listening {
  /** Such as `http://127.0.0.1:4000`. */
  origin: string;
  /** Also ends the connections that are still open. */
  close(): Promise<void>;
}

/** Starts a server for a vendor's CLI to call, on a free port of loopback. */
export async function listenOnLoopback(server: Server): Promise<Listening> {
  // Node would close a connection after five idle seconds. A CLI on a busy machine can miss that and send its next
  // request there, and the failure would be blamed on the CLI.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((closed) => server.close(() => closed()).closeAllConnections()),
  };
}
