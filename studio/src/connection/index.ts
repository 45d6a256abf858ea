import type { Connection } from "./connection";
import { EmbeddedConnection } from "./embedded";
import { hasPart } from "./parts";
import { SocketConnection } from "./socket";

export { CallError } from "./connection";
export type * from "./protocol";

export const connection: Connection = hasPart("index")
  ? new EmbeddedConnection()
  : new SocketConnection();
