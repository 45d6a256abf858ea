import type { JSX } from "preact";
import { Empty } from "../ui";

export function DebugPane(): JSX.Element {
  return <Empty title="Select an agent to see its mind" />;
}
