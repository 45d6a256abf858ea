import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "./bench";

const MARGIN = 8;

interface PopupProps {
  label: string;
  at: Point;
  onCancel: () => void;
  /** A press outside it. */
  onLeave: () => void;
  children: ComponentChildren;
}

/** Up and down go through the controls within the element that listens. */
export function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const list = event.currentTarget as HTMLElement;
  const controls = [...list.querySelectorAll<HTMLElement>("input, button")];
  controls.at((controls.indexOf(event.target as HTMLElement) + step) % controls.length)?.focus();
}

/** A small modal dialog at a point of the window, which leaves the rest of it in plain sight. */
export function Popup({ label, at, onCancel, onLeave, children }: PopupProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    if (!dialog) return;
    const place = (): void => {
      const left = Math.min(at.x, innerWidth - dialog.offsetWidth - MARGIN);
      const top = Math.min(at.y, innerHeight - dialog.offsetHeight - MARGIN);
      dialog.style.left = `${Math.max(MARGIN, left)}px`;
      dialog.style.top = `${Math.max(MARGIN, top)}px`;
    };
    const observer = new ResizeObserver(place);
    dialog.showModal();
    place();
    observer.observe(dialog);
    dialog.querySelector("input")?.select();
    return () => {
      observer.disconnect();
      dialog.close();
    };
  }, [at]);
  return (
    <dialog
      ref={element}
      class="visual-popup floating"
      aria-label={label}
      onCancel={onCancel}
      onPointerDown={(event) => event.target === element.current && onLeave()}
    >
      {children}
    </dialog>
  );
}
