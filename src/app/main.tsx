import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
import { restoreFromHistory } from "./state/choices.ts";
import { mergeFromOtherTab } from "./state/marks.ts";
import { keepView } from "./state/restoring.ts";
import { openLocation } from "./state/session.ts";
import { Boundary } from "./ui/Status.tsx";
import { warmClient } from "./worker/client.ts";
import "./styles.css";

addEventListener("popstate", restoreFromHistory);
addEventListener("hashchange", openLocation);
addEventListener("pagehide", keepView);
addEventListener("storage", mergeFromOtherTab);

if (!openLocation()) warmClient();

createRoot(document.getElementById("app") as HTMLElement).render(
  <Boundary>
    <App />
  </Boundary>,
);
