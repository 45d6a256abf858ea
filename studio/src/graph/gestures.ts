// Dragging, the wheel and pinching, as moves of the camera.
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { clamp } from "../ui";
import type { Camera } from "./camera";

const LEAST_DRAG = 4;

/** `onMoved` is told whenever the user moves the camera. A drag is not also a click. */
export function useGestures(
  stage: RefObject<HTMLElement | null>,
  camera: Camera,
  onMoved: () => void,
): void {
  useLayoutEffect(() => {
    const element = stage.current;
    if (!element) return;
    const stopper = new AbortController();
    const { signal } = stopper;
    let held: { x: number; y: number } | null = null;
    let dragged = false;

    const grab = (event: PointerEvent): void => {
      const isOwnDrag = event.defaultPrevented;
      held = event.button === 2 || isOwnDrag ? null : { x: event.clientX, y: event.clientY };
      dragged = false;
    };
    const drag = (event: PointerEvent): void => {
      if (!held || event.buttons === 0) return;
      const [right, down] = [event.clientX - held.x, event.clientY - held.y];
      if (!dragged && Math.hypot(right, down) < LEAST_DRAG) return;
      if (!dragged) element.setPointerCapture(event.pointerId);
      dragged = true;
      held = { x: event.clientX, y: event.clientY };
      camera.panBy(right, down);
      onMoved();
    };
    // A pinch on a track pad arrives as the wheel with Ctrl held.
    const roll = (event: WheelEvent): void => {
      event.preventDefault();
      const box = element.getBoundingClientRect();
      const pivot = { x: event.clientX - box.x, y: event.clientY - box.y };
      const turn = clamp(event.deltaY, -25, 25);
      if (event.ctrlKey || event.metaKey) camera.zoomBy(Math.exp(-turn / 120), pivot);
      else if (event.shiftKey) camera.panBy(-(event.deltaX || event.deltaY), 0);
      else camera.panBy(-event.deltaX, -event.deltaY);
      onMoved();
    };
    const swallowClick = (event: MouseEvent): void => {
      if (dragged) event.stopImmediatePropagation();
      dragged = false;
    };

    element.addEventListener("pointerdown", grab, { signal });
    element.addEventListener("pointermove", drag, { signal });
    element.addEventListener("wheel", roll, { signal, passive: false });
    element.addEventListener("click", swallowClick, { signal, capture: true });
    return () => stopper.abort();
  }, [stage, camera, onMoved]);
}
