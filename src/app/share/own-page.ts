import { Refusal } from "../../model/refusal.ts";
import { isLocalUrl } from "../../share/link.ts";

const APP_URL_KEY = "whyplan:app-url";

// The policy forbids fetching the app's own file, so the document is copied before anything is drawn in it.
const pristine = document.cloneNode(true) as Document;

async function builtByServer(): Promise<string> {
  const response = await fetch("/one-file");
  if (!response.ok) throw new Refusal("The app could not be built as one file.", "Run npm run build to see why.");
  return response.text();
}

/** The app as one file, with the licence notices that follow its last tag. */
export async function appHtml(): Promise<string> {
  // The development server serves the app as many files, and builds the one file when asked.
  if (import.meta.env.DEV) return builtByServer();
  const comments = [...pristine.childNodes].filter((node) => node instanceof Comment);
  return [
    "<!doctype html>",
    pristine.documentElement.outerHTML,
    ...comments.map(({ data }) => `<!--${data}-->`),
    "",
  ].join("\n");
}

/** Where others can open this app. A page is no such place: its address would give away the review that it holds. */
export function hostedUrl(): string | undefined {
  const url = location.origin + location.pathname;
  const isHosted = /^https?:$/.test(location.protocol) && !isLocalUrl(url) && !pristine.getElementById("review");
  return isHosted ? url : undefined;
}

let teamUrl: string | undefined;

export function rememberedUrl(): string | undefined {
  try {
    return teamUrl ?? localStorage.getItem(APP_URL_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

export function rememberUrl(url: string): void {
  teamUrl = url;
  try {
    localStorage.setItem(APP_URL_KEY, url);
  } catch {
    // Without storage it is asked for again after a reload.
  }
}
