import { launchVendor, type VendorProcess } from './vendor-process.js';

/** Launches with the invocation's optional arguments, and once more without them if the CLI rejects one. */
export const launchWithOptionalArgs: typeof launchVendor = (binary, invocation, place, listener) => {
  const { args, optionalArgs = [] } = invocation;
  if (optionalArgs.length === 0) return launchVendor(binary, invocation, place, listener);

  /** What a second launch must be sent too. Gone once the CLI has spoken, or has been told to end. */
  let backlog: unknown[] | undefined = [];
  const line = (text: string): void => {
    backlog = undefined;
    listener.line(text);
  };
  const first = { ...invocation, args: [...optionalArgs, ...args] };
  let current: VendorProcess = launchVendor(binary, first, place, { ...listener, line });

  return {
    identity: current.identity,
    send(message) {
      backlog?.push(message);
      current.send(message);
    },
    closeInput() {
      backlog = undefined;
      current.closeInput();
    },
    stop() {
      backlog = undefined;
      return current.stop();
    },
    remember: () => current.remember(),
    exited: current.exited.then((exit) => {
      if (!backlog || !optionalArgs.some((arg) => exit.stderr.includes(arg))) return exit;
      current = launchVendor(binary, invocation, place, listener);
      backlog.forEach(current.send);
      backlog = undefined;
      return current.exited;
    }),
  };
};
