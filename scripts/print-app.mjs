// Prints the app as one file, and leaves dist/ alone. The development server runs it for "Download page".
import { build } from "vite";
import { asHtmlComment, notices } from "./notices.mjs";
import { root } from "./run.mjs";

const { output } = await build({ root, logLevel: "silent", build: { write: false } });
const page = output.find(({ fileName }) => fileName === "index.html");
process.stdout.write(page.source + asHtmlComment(notices()));
