import { useEffectEvent, useLayoutEffect } from "react";

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  handle: (event: WindowEventMap[Name]) => unknown,
): void {
  const onEvent = useEffectEvent(handle);
  // A plain effect is cleaned up after the paint, and a key could then reach something that has left the screen.
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Name]): unknown => onEvent(event);
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name]);
}

export function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.matches("textarea, select, input:not([type=checkbox]), [contenteditable=true], [contenteditable=true] *")
  );
}

/** Single keys, which count only outside text fields, dialogs and popovers. */
export function useKeys(handlers: Partial<Record<string, () => void>>): void {
  useWindowEvent("keydown", (event) => {
    const handle = handlers[event.key];
    if (!handle || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isTyping(event)) return;
    if (document.querySelector("dialog[open], :popover-open")) return;
    event.preventDefault();
    handle();
  });
}
