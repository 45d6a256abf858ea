import ELK, { type ELK as Elk } from "elkjs/lib/elk-api";
import { connection } from "../connection";

let elk: Promise<Elk> | undefined;

/** The graph layouter. It runs in a worker, and is not loaded until a graph is drawn. */
export function layouter(): Promise<Elk> {
  elk ??= connection.file("elk-worker.js").then((code) => {
    const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    return new ELK({ workerFactory: () => new Worker(url) });
  });
  // A failure is not kept, since the connection may come back.
  elk.catch(() => {
    elk = undefined;
  });
  return elk;
}
