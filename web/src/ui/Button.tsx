import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { classes } from "./classes.ts";

interface Props {
  label: string;
  icon?: LucideIcon;
  onClick: () => void;
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
  primary?: boolean;
  disabled?: boolean;
  pressed?: boolean;
}

export function Button(props: Props): JSX.Element {
  const { label, icon: Icon, shortcut } = props;
  return (
    <button
      {...behaviour(props)}
      class={classes("button", props.primary && "primary")}
      title={shortcut && `${label} (${shortcut})`}
    >
      {Icon && <Icon />}
      <span>{label}</span>
    </button>
  );
}

export function IconButton(props: Props & { icon: LucideIcon }): JSX.Element {
  const { label, icon: Icon, shortcut } = props;
  return (
    <button
      {...behaviour(props)}
      class="icon-button"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
    >
      <Icon />
    </button>
  );
}

/** `aria-disabled` stands in for `disabled`, which would drop the keyboard's focus. */
function behaviour({ onClick, disabled, pressed }: Props): {
  type: "button";
  onClick: (() => void) | undefined;
  "aria-disabled": boolean | undefined;
  "aria-pressed": boolean | undefined;
} {
  return {
    type: "button",
    onClick: disabled ? undefined : () => onClick(),
    "aria-disabled": disabled,
    "aria-pressed": pressed,
  };
}
