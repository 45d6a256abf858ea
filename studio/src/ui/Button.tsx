import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps {
  icon?: IconName;
  /** Names a button that shows only an icon. */
  label?: string;
  /** The tool tip, if it says more than the label. */
  hint?: string;
  look?: "plain" | "primary" | "quiet";
  pressed?: boolean;
  disabled?: boolean;
  submit?: boolean;
  onClick?: () => void;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps): JSX.Element {
  const { icon, label, hint, look = "plain", children } = props;
  return (
    <button
      type={props.submit ? "submit" : "button"}
      class={`button ${look} ${children ? "" : "icon-only"}`}
      aria-label={label}
      aria-pressed={props.pressed}
      title={hint ?? label}
      disabled={props.disabled}
      onClick={() => props.onClick?.()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
