import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";
import { lazy } from "../../model/collections.ts";
import { parsedJson } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { cut } from "../../query/values/value-text.ts";
import { tell } from "../output.ts";

const MAX_ATTEMPTS = 5;
const TIMEOUT_SECONDS = 30;
/** GitHub asks for a minute's wait when it names no time. */
const RATE_LIMIT_SECONDS = 60;
const MAX_WAIT_SECONDS = 300;

const ADVICE: Record<number, string> = {
  401: "Check that the token is right, and has not expired.",
  403: "The token needs pull-requests: write on GitHub, or the api scope on GitLab.",
  404: "Check the API's address, the repository and the number, and that the token may see them.",
};

export class ApiFailure extends Refusal {
  readonly status: number | undefined;
  /** The least number of seconds to wait. Undefined if another try would fail alike. */
  readonly retryAfter: number | undefined;

  constructor(message: string, status: number | undefined, retryAfter?: number) {
    super(message, retryAfter === undefined ? ADVICE[status ?? 0] : "Run the job again later.");
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

export function failedWith(error: unknown, ...statuses: number[]): error is ApiFailure {
  return error instanceof ApiFailure && error.retryAfter === undefined && statuses.includes(error.status ?? 0);
}

function retryAfterOf({ status, headers }: Response, reason: string): number | undefined {
  const asked = headers.get("retry-after");
  const spent = headers.get("x-ratelimit-remaining") === "0";
  const limited = status === 429 || (status === 403 && (asked !== null || spent || /rate limit/i.test(reason)));
  if (!limited && status < 500) return undefined;
  const now = Date.now() / 1000;
  const reset = spent ? Number(headers.get("x-ratelimit-reset") ?? Number.NaN) - now : Number.NaN;
  const named = [Number(asked ?? Number.NaN), Date.parse(asked ?? "") / 1000 - now, reset].find(Number.isFinite);
  return Math.ceil(named ?? (limited ? RATE_LIMIT_SECONDS : 0));
}

const ErrorSchema = v.object({
  message: v.optional(v.unknown()),
  error: v.optional(v.unknown()),
  errors: v.fallback(v.array(v.object({ message: v.string() })), []),
});

function reasonIn(data: unknown): string {
  const parsed = v.safeParse(ErrorSchema, data);
  if (!parsed.success) return "";
  const { message, error, errors } = parsed.output;
  return [message ?? error, ...errors.map((one) => one.message)]
    .filter(Boolean)
    .map((part) => (typeof part === "string" ? part : JSON.stringify(part)))
    .join(": ");
}

export type Call = <Data>(
  method: string,
  url: string,
  schema: v.GenericSchema<unknown, Data>,
  payload?: object,
) => Promise<{ data: Data; headers: Headers }>;

/** Node's own `fetch` ignores `https_proxy` and `no_proxy`. */
const fetcher = lazy(async (): Promise<typeof fetch> => {
  if (!Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name) && process.env[name])) return fetch;
  const undici = await import("undici");
  const dispatcher = new undici.EnvHttpProxyAgent();
  return ((url: string, init: object) => undici.fetch(url, { ...init, dispatcher })) as unknown as typeof fetch;
});

/** Makes one request, and rejects with an `ApiFailure` that never holds the token. */
export function caller(forge: string, token: string): Call {
  const headers = {
    accept: "application/json",
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    "user-agent": "whyplan",
  };
  const quoted = (text = ""): string => (text ? ` (${cut(text.replaceAll(token, "***"), 300)})` : "");
  return async (method, url, schema, payload) => {
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    // A redirect would turn a POST into a GET, and may lead to another host.
    const { response, data } = await (await fetcher())(url, {
      method,
      headers,
      body: payload && JSON.stringify(payload),
      redirect: "manual",
      signal,
    })
      .then(async (response) => ({ response, data: parsedJson(await response.text()) }))
      .catch((error: Error) => {
        const { message } = error.cause instanceof Error ? error.cause : error;
        throw new ApiFailure(`${new URL(url).host} did not answer${quoted(message)}.`, undefined, 0);
      });
    const { ok, status } = response;
    const answered = `${forge} answered ${status} to ${method} ${new URL(url).pathname}`;
    if (status >= 400) {
      const reason = reasonIn(data);
      throw new ApiFailure(`${answered}${quoted(reason)}.`, status, retryAfterOf(response, reason));
    }
    const parsed = v.safeParse(schema, data);
    if (ok && parsed.success) return { data: parsed.output, headers: response.headers };
    throw new ApiFailure(`${answered}, ${ok ? "but not as its API does" : "a redirect"}. ${ADVICE[404]}`, status);
  };
}

export type Wait = (seconds: number) => Promise<unknown>;

/** Runs all of `attempt` again after a rate limit, a server error or a lost connection. */
export async function withRetries<Result>(
  attempt: () => Promise<Result>,
  wait: Wait = (seconds) => sleep(seconds * 1000),
): Promise<Result> {
  for (let tries = 1, seconds = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ApiFailure) || error.retryAfter === undefined) throw error;
      // GitHub asks that the waits grow while a limit lasts.
      seconds = Math.max(error.retryAfter, 2 * seconds);
      if (tries === MAX_ATTEMPTS || seconds > MAX_WAIT_SECONDS) throw error;
      tell(`whyplan: ${error.message} Trying again in ${seconds} seconds.`);
      await wait(seconds);
    }
  }
}
