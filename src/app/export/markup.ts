import { isValidElement, type ReactNode } from "react";
import { visible } from "../../report/phrase.ts";
import { paintFor } from "./figure.ts";

type Props = Record<string, unknown>;
type Component = (props: Props) => ReactNode;

/** What only the page has a use for. */
const PAGE_ONLY = /^(children|className|role|tabIndex|pointerEvents|aria-.*|data-.*)$/;

/** U+FFFE and U+FFFF are all that XML forbids and `visible` lets through. */
function escaped(text: string): string {
  return visible(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/**
 * Writes SVG elements as text, with real colours in place of the theme's variables. Their components must have no
 * hooks. React's own renderer for this would add 200 kB to the app, and leave the variables in.
 */
export function markupOf(node: ReactNode, outerTone = ""): string {
  if (Array.isArray(node)) return node.map((child) => markupOf(child, outerTone)).join("");
  if (!isValidElement<Props>(node)) return typeof node === "string" ? escaped(node) : "";
  const { type, props } = node;
  // `memo` wraps its component in an object, and a fragment has none.
  const render = (typeof type === "function" ? type : Object(type).type) as Component | undefined;
  if (render) return markupOf(render(props), outerTone);
  const tone = String(props["data-tone"] ?? outerTone);
  const children = markupOf(props.children as ReactNode, tone);
  if (typeof type !== "string") return children;
  const attributes = Object.entries(props).map(([name, value]) => {
    if (value === undefined || PAGE_ONLY.test(name)) return "";
    const attribute = name === "viewBox" ? name : name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return ` ${attribute}="${escaped(paintFor(String(value), tone))}"`;
  });
  return `<${type}${attributes.join("")}>${children}</${type}>`;
}
