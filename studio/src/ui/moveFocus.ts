/** Up and down go through the controls within the element that listens. */
export function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const list = event.currentTarget as HTMLElement;
  const controls = [...list.querySelectorAll<HTMLElement>("input, button")];
  controls.at((controls.indexOf(event.target as HTMLElement) + step) % controls.length)?.focus();
}
