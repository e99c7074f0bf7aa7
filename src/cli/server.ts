import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { openBrowser } from "./browser.ts";
import { systemRefusal, tell, writeResult } from "./output.ts";

const HOST = "127.0.0.1";
/** Browsers store ticks and notes by port, so keeping to one lets them last from run to run. */
const USUAL_PORT = 29_752;

const HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Cache-Control": "no-store",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
};

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, HOST), "listening");
}

/** Serves one page from memory, on loopback, behind a path that cannot be guessed. */
async function serve(html: () => string): Promise<{ url: string; stop(): void }> {
  const path = `/${randomBytes(24).toString("base64url")}/`;
  const server = createServer((request, response) => {
    // Another site can point its own name at 127.0.0.1, but cannot send this Host.
    if (request.headers.host !== `${HOST}:${request.socket.localPort}`) response.writeHead(403).end("Forbidden\n");
    else if (request.url !== path) response.writeHead(404).end("Not found\n");
    else response.writeHead(200, HEADERS).end(html());
  });
  try {
    await listen(server, USUAL_PORT).catch(() => listen(server, 0));
  } catch (error) {
    throw systemRefusal(`listen on ${HOST}`, error, "Write a page with whyplan html, and open that.");
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}${path}`,
    stop: () => server.close().closeAllConnections(),
  };
}

/** Prints the page's address, and goes on serving it until the user stops the command. */
export async function serveApp(html: () => string, startsBrowser: boolean): Promise<void> {
  const { url, stop } = await serve(html);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, stop);
  await writeResult(`${url}\n`).catch((error) => {
    stop();
    throw error;
  });
  tell("Serving on this machine only. Press Ctrl+C to stop.");
  if (startsBrowser) openBrowser(url, () => tell("No browser could be started. Open the address above in one."));
}
