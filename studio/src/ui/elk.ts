import ELK, { type ELK as Elk } from "elkjs/lib/elk-api";
import { connection } from "../connection";

let elk: Promise<Elk> | undefined;

/** The graph layouter. It runs in a worker, and is not loaded until a graph is drawn. */
export function layouter(): Promise<Elk> {
  elk ??= connection.file("elk-worker.js").then((code) => {
    const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    return new ELK({ workerFactory: () => new Worker(url) });
  });
  return elk;
}
