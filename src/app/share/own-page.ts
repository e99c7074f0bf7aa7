import { isLocalUrl } from "../../share/link.ts";

const APP_URL_KEY = "whyplan:app-url";

// The policy forbids fetching the app's own file, so the document is copied before anything is drawn in it.
const pristine = document.cloneNode(true) as Document;

/** The app as one file, with the licence notices that follow its last tag. */
export function appHtml(): string {
  const comments = [...pristine.childNodes].filter((node) => node instanceof Comment);
  return [
    "<!doctype html>",
    pristine.documentElement.outerHTML,
    ...comments.map(({ data }) => `<!--${data}-->`),
    "",
  ].join("\n");
}

/** The development server serves the app as many files, which a page could not hold. */
export const IS_ONE_FILE = !import.meta.env.DEV;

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
