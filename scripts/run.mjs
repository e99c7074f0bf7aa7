import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the project's folder and says whether it succeeded. All that it prints goes to standard error. */
export function succeeds(program, args, options = {}) {
  return spawnSync(program, args, { cwd: root, stdio: ["inherit", 2, 2], ...options }).status === 0;
}

/** npm as a program and its arguments. Where npm started this script, that works on Windows too, with no shell. */
export function npm(...args) {
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js") ? [process.execPath, [script, ...args]] : ["npm", args];
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
