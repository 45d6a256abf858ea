import { computed, effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scene } from "../../connection";
import { scene } from "../../state/session";
import { type Theme, theme } from "../../state/theme";
import { FlatPainter } from "./flat";
import { type Painter, picture } from "./picture";
import { projection } from "./projection";
import { SolidPainter, webGlRenderer } from "./solid/painter";
import { camera, hasWebGl, stageSize } from "./view";

const isFlat = computed(() => camera.value === "top");

function makePainter(world: Scene, shade: Theme, flat: boolean): Painter {
  const renderer = flat ? undefined : webGlRenderer();
  if (!flat && !renderer) hasWebGl.value = false;
  return renderer ? new SolidPainter(renderer, world, shade) : new FlatPainter(world, shade);
}

/** Paints into `host` whenever something that shows has changed, and at no other time. */
function keepPainted(host: HTMLElement): () => void {
  return effect(() => {
    const [world, shade, flat] = [scene.value, theme.value, isFlat.value];
    if (!world) return;
    const painter = untracked(() => makePainter(world, shade, flat));
    host.append(painter.canvas);
    const stop = effect(() => {
      const { width, height } = stageSize.value;
      if (picture.value && projection.value)
        painter.paint(picture.value, projection.value, width, height);
    });
    return () => {
      stop();
      painter.dispose();
    };
  });
}

/** The canvas, with whichever painter suits the camera. */
export function World(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = host.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      stageSize.value = { width: element.clientWidth, height: element.clientHeight };
    });
    observer.observe(element);
    const stop = keepPainted(element);
    return () => {
      observer.disconnect();
      stop();
    };
  }, []);
  return <div ref={host} class="layer world" />;
}
