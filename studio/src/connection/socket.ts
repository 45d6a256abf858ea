import { CallError, Connection } from "./connection";
import type { Diagnostic } from "./protocol";
import { writeRequest } from "./request";

interface Message {
  id?: number;
  result?: unknown;
  error?: { code: string; message: string };
  diagnostics?: Diagnostic[];
  method?: string;
  params?: unknown;
}

interface Pending {
  resolve: (result: never) => void;
  reject: (error: Error) => void;
}

const RETRY_MILLISECONDS = 2000;
const lost = (): Error => new CallError("lost", "The connection is lost.");

/** The WebSocket to `wits studio` or to a game. It keeps trying to come back once it is lost. */
export class SocketConnection extends Connection {
  readonly served = true;
  private readonly pending = new Map<number, Pending>();
  private socket = this.connect();
  private lastId = 0;

  call<Result>(method: string, params: object = {}): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.link.peek() !== "open") throw lost();
      const id = ++this.lastId;
      this.socket.send(writeRequest(id, method, params));
      this.pending.set(id, { resolve, reject });
    });
  }

  async file(name: string): Promise<Blob> {
    const response = await fetch(name).catch(() => Promise.reject(lost()));
    if (!response.ok) throw new CallError("not-found", `The studio has no file '${name}'.`);
    return response.blob();
  }

  private connect(): WebSocket {
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => {
      this.link.value = "open";
    };
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => this.lose();
    return socket;
  }

  private receive({ id, result, error, diagnostics, method, params }: Message): void {
    if (method) this.announce(method, params);
    if (id === undefined) return;
    const pending = this.pending.get(id);
    this.pending.delete(id);
    if (error) pending?.reject(new CallError(error.code, error.message, diagnostics));
    else pending?.resolve(result as never);
    // Warnings that come with a good answer belong with those from play.
    if (!error && diagnostics?.length) this.announce("log", { diagnostics });
  }

  private lose(): void {
    this.link.value = "lost";
    for (const { reject } of this.pending.values()) reject(lost());
    this.pending.clear();
    setTimeout(() => {
      this.socket = this.connect();
    }, RETRY_MILLISECONDS);
  }
}
