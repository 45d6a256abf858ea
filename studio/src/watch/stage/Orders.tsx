// The menu of what a click on a thing can do. The game words it; the page only passes it on.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { connection, type Offer, type Thing } from "../../connection";
import { notify, reportError } from "../../state/notices";
import { playing } from "../../state/playback";
import { playState, scene, selectedAgent, serial, subject } from "../../state/session";
import { clamp, moveFocus } from "../../ui";
import { stageSize } from "./view";

interface Menu {
  serial: number;
  thing: Thing;
  x: number;
  y: number;
  offers: Offer[];
}

const menu = signal<Menu | null>(null);

export const takesInputs = computed(
  () => subject.value?.kind === "match" && playState.value?.growing === true,
);
export const takesOrders = computed(() => takesInputs.value && !scene.value?.steerable);

export function closeOrders(): void {
  menu.value = null;
}

export function offerOrders(thing: Thing, { x, y }: { x: number; y: number }): void {
  const params = { thing: thing.id, agent: selectedAgent.value ?? undefined };
  connection.call<Offer[]>("offers", params).then((offers) => {
    menu.value = { serial: serial.value, thing, x, y, offers };
  }, reportError);
}

function give({ label, input }: Offer): void {
  closeOrders();
  connection
    .call("input", { text: input })
    .then(() => notify(playing.value ? label : `${label}: as soon as you play on`), reportError);
}

function onKeyDown(event: KeyboardEvent): void {
  moveFocus(event);
  if (event.key !== "Escape" && event.key !== "Tab") return;
  event.preventDefault();
  closeOrders();
}

function OpenMenu({ shown }: { shown: Menu }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const box = element.current as HTMLElement;
    const { width, height } = stageSize.peek();
    box.style.left = `${clamp(shown.x, 4, width - box.offsetWidth - 4)}px`;
    box.style.top = `${clamp(shown.y, 4, height - box.offsetHeight - 4)}px`;
    (box.querySelector("button") ?? box).focus();
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, [shown]);
  const name = shown.thing.name.replaceAll("_", " ");
  const agent = subject.value?.agents[selectedAgent.value ?? -1];
  return (
    <div
      ref={element}
      class="orders floating"
      role="menu"
      aria-label={name}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <p class="ellipsis">
        <strong>{name}</strong> {agent && <span class="muted">orders go to {agent.name}</span>}
      </p>
      {shown.offers.map((offer) => (
        <button
          key={offer.input}
          type="button"
          role="menuitem"
          class="row-button"
          onClick={() => give(offer)}
        >
          {offer.label}
        </button>
      ))}
      {shown.offers.length === 0 && <p class="muted">There is nothing to do here.</p>}
    </div>
  );
}

export function Orders(): JSX.Element | null {
  const shown = menu.value;
  return shown?.serial === serial.value && takesOrders.value ? <OpenMenu shown={shown} /> : null;
}
