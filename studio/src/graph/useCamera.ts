// Moves the camera as the layout, the size of the pane and the item of interest change.
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Camera } from "./camera";
import type { Sheet } from "./layout";
import { type Item, standIn } from "./outline";
import { pathOf } from "./useSheet";

export interface Framing {
  camera: Camera;
  /** For the next layout: the item that must not move, or null to take it in afresh. */
  anchorAt: (item: Item | null) => void;
}

interface Seen {
  sheet: Sheet | null;
  room: string;
  anchor?: Item | null;
}

export function useCamera(
  stage: RefObject<HTMLElement | null>,
  sheet: Sheet | null,
  watched: Item | null | undefined,
  isEdited: boolean,
): Framing {
  const camera = useMemo(() => new Camera(), []);
  const [room, setRoom] = useState("");
  const last = useRef<Seen>({ sheet, room });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      camera.room = entry?.contentRect ?? camera.room;
      // Under an editor, messages come and go with the edits, which must not move the picture.
      setRoom(`${camera.room.width} ${isEdited ? "" : camera.room.height}`);
    });
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, [stage, camera, isEdited]);

  useLayoutEffect(() => {
    if (!sheet || !room) return;
    const before = last.current.sheet;
    const anchor = before === sheet ? undefined : last.current.anchor;
    const isAnother = !before || pathOf(before.outline.brain) !== pathOf(sheet.outline.brain);
    const startsOver = isAnother || last.current.room !== room || anchor === null;
    const [from, to] = [before, sheet].map((each) => anchor && each?.places.get(anchor.key));
    const place = watched && sheet.places.get(standIn(watched, sheet.folds).key);
    if (startsOver) camera.greet(sheet);
    else if (before.outline !== sheet.outline) camera.stayWith(before, sheet);
    if (!startsOver && from && to) camera.track(from, to);
    else if (place) camera.bringIntoView(place, sheet, !startsOver);
    last.current = { sheet, room, anchor: before === sheet ? last.current.anchor : undefined };
  }, [camera, sheet, room, watched]);

  const anchorAt = (item: Item | null): void => {
    last.current.anchor = item;
  };
  return { camera, anchorAt };
}
