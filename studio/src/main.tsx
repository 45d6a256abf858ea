import "./ui";
import "./state/theme";
import "./state/session";
import { render } from "preact";
import { App } from "./shell/App";

const root = document.body.appendChild(document.createElement("div"));
root.id = "studio";
render(<App />, root);
