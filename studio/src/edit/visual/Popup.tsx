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
