// The one script that the browser runs by itself. It stands right after the worker's parts, so that the worker starts
// on another core while the rest of the page is still being read.

import { loaderOf } from "../../model/parts.ts";

const scripts = (selector: string): HTMLScriptElement[] => [...document.querySelectorAll<HTMLScriptElement>(selector)];
const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

// WebKit lets a worker load nothing more when the app is opened from a file, so its script holds all of its parts.
const workerScript = new Blob(
  scripts("script[data-worker]").map(({ text }) => text),
  { type: "text/javascript" },
);
const workerUrl = URL.createObjectURL(workerScript);

let early: Worker | undefined = new Worker(workerUrl);
// Nobody else listens yet. The next worker will fail in the same way, and be heard.
early.addEventListener("error", () => {
  early = undefined;
});

globalThis.whyplanData = textOf;
globalThis.whyplanWorker = () => {
  const worker = early ?? new Worker(workerUrl);
  early = undefined;
  worker.postMessage(Object.fromEntries(scripts("script[data-file]").map(({ id, text }) => [id, text])));
  return worker;
};

const load = loaderOf((path) => {
  // The policy lists the hash of each part. The document stays as it came, because "Download page" copies it.
  document.head.appendChild(Object.assign(document.createElement("script"), { text: textOf(path) })).remove();
});

// The worker cannot start before this thread has been free for a moment.
addEventListener("DOMContentLoaded", () => setTimeout(load, 0, "./index.js"));
