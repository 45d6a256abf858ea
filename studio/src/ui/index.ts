import "./tokens.css";
import "./base.css";
import "./controls.css";

export { Button } from "./Button";
export { type Choice, nextChoice, Segmented, Tabs } from "./Choices";
export { clamp } from "./clamp";
export { Dialog } from "./Dialog";
export { Empty } from "./Empty";
export { Icon, type IconName } from "./Icon";
export { Keys } from "./Keys";
export { moveFocus } from "./moveFocus";
export { describeError, Problem } from "./Problem";
export { Split } from "./Split";
export { useAnswer } from "./useAnswer";
export { useAttempt } from "./useAttempt";
export { useFirstFocus } from "./useFirstFocus";
