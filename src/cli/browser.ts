import { spawn } from "node:child_process";

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

export function openBrowser(url: string, onFailure: () => void): void {
  const [program = "xdg-open", ...flags] = process.env.BROWSER
    ? [process.env.BROWSER]
    : (OPENERS[process.platform] ?? []);
  spawn(program, [...flags, url], { stdio: "ignore", detached: true })
    .on("error", onFailure)
    .on("exit", (code) => code && onFailure())
    .unref();
}
