import { signal } from "@preact/signals";
import type { Diagnostic } from "./protocol";

/** A refused request. Its message is fit to show. */
export class CallError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(message);
  }
}

/** Where the page gets everything that it shows. docs/studio-protocol.md lists the methods. */
export abstract class Connection {
  /** False in an exported page, which can only read its one recording. */
  abstract readonly served: boolean;
  readonly link = signal<"connecting" | "open" | "lost">("connecting");
  private readonly notifications = new EventTarget();

  /** Rejects with a CallError. */
  abstract call<Result>(method: string, params?: object): Promise<Result>;

  /** One of the page's own files, such as a worker's script. */
  abstract file(name: string): Promise<Blob>;

  /** Listens for a notification, and returns the way to stop. */
  on<Params>(method: string, listener: (params: Params) => void): () => void {
    const relay = (event: Event): void => listener((event as CustomEvent<Params>).detail);
    this.notifications.addEventListener(method, relay);
    return () => this.notifications.removeEventListener(method, relay);
  }

  protected announce(method: string, params: unknown): void {
    this.notifications.dispatchEvent(new CustomEvent(method, { detail: params }));
  }
}
