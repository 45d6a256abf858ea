import type { JSX } from "preact";
import { DebugPane } from "../debug/DebugPane";
import { Empty, Split } from "../ui";

export function App(): JSX.Element {
  return (
    <Split label="the debugger" direction="row" initial={0.42}>
      <Empty title="Nothing is open" />
      <DebugPane />
    </Split>
  );
}
