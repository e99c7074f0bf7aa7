// The first lines of the built worker's script. Its parts follow, and then a line that calls `whyplanLoad`.

import { loaderOf } from "../../model/parts.ts";

Object.assign(globalThis, { whyplanLoad: loaderOf() });

addEventListener(
  "message",
  (event: MessageEvent<Record<string, string>>) => {
    event.stopImmediatePropagation();
    globalThis.whyplanData = (name) => event.data[name] ?? "";
  },
  { once: true },
);
