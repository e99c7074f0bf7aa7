import { Refusal } from "../../model/refusal.ts";
import { eventOf, eventPull } from "./event.ts";

export type ForgeName = "github" | "gitlab";

export interface TargetOptions {
  forge?: ForgeName;
  apiUrl?: string;
  repo?: string;
  pull?: string;
}

/** The pull request to comment on. */
export interface Target {
  forge: ForgeName;
  apiUrl: string;
  repo: string;
  pull: string;
  token: string;
}

export function forgeOf(options: TargetOptions, env: NodeJS.ProcessEnv): ForgeName | undefined {
  if (options.forge) return options.forge;
  if (env.GITHUB_ACTIONS || env.GITHUB_REPOSITORY) return "github";
  return env.GITLAB_CI || env.CI_API_V4_URL ? "gitlab" : undefined;
}

export function pullOf(options: TargetOptions, env: NodeJS.ProcessEnv): string | undefined {
  const ofGitHub = eventPull(eventOf(env))?.number.toString() ?? /^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1];
  // `PULL_NUM` is Atlantis's.
  return options.pull || ofGitHub || env.CI_MERGE_REQUEST_IID || env.PULL_NUM || undefined;
}

/** The head of the pull request. CI may have checked out its merge with the base instead. */
export function commitOf(env: NodeJS.ProcessEnv): string | undefined {
  const sha =
    eventPull(eventOf(env))?.head?.sha ||
    env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA ||
    env.CI_COMMIT_SHA ||
    env.HEAD_COMMIT;
  return sha?.slice(0, 12) || undefined;
}

export const isAtlantis = (env: NodeJS.ProcessEnv): boolean => !!env.PULL_NUM && !!env.BASE_REPO_NAME;

function needed<Setting>(setting: Setting | undefined, what: string, advice: string): Setting {
  if (setting) return setting;
  throw new Refusal(`Cannot post the comment without ${what}.`, `${advice} Or add --dry-run to print it.`);
}

/** There is no default host, so that a token for one server never goes to another. */
function checkedApiUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash) {
    return url.href.replace(/\/+$/, "");
  }
  throw new Refusal(
    "The API's address is not a plain web address.",
    "Write it like https://HOST/api/v3 for GitHub Enterprise Server, or https://HOST/api/v4 for GitLab.",
  );
}

function tokenOf(forge: ForgeName, env: NodeJS.ProcessEnv): string {
  const names = forge === "github" ? ["GITHUB_TOKEN", "GH_TOKEN"] : ["GITLAB_TOKEN"];
  const given = ["WHYPLAN_TOKEN", ...names].map((name) => env[name]?.trim()).find(Boolean);
  const token = needed(given, "a token", `Set WHYPLAN_TOKEN or ${names[0]}.`);
  if (/^[!-~]+$/.test(token)) return token;
  throw new Refusal(
    "The token holds a space, a line break or another character that is not valid in a token.",
    "Copy it again.",
  );
}

export function targetOf(options: TargetOptions, env: NodeJS.ProcessEnv): Target {
  const forge = needed(
    forgeOf(options, env),
    "knowing whether it goes to GitHub or GitLab",
    "Outside CI, give --forge, --api-url, --repo and --pull.",
  );
  const [apiUrl, repo] =
    forge === "github"
      ? [env.GITHUB_API_URL, env.GITHUB_REPOSITORY]
      : [env.CI_API_V4_URL, env.CI_MERGE_REQUEST_PROJECT_ID || env.CI_PROJECT_ID];
  const ofAtlantis = env.BASE_REPO_OWNER && `${env.BASE_REPO_OWNER}/${env.BASE_REPO_NAME}`;
  const target = {
    forge,
    apiUrl: checkedApiUrl(needed(options.apiUrl || apiUrl, "the API's address", "Give --api-url.")),
    repo: needed(options.repo || repo || ofAtlantis, "the repository", "Give --repo."),
    pull: needed(pullOf(options, env), "a pull or merge request", "Run this in a pull request's job, or give --pull."),
    token: tokenOf(forge, env),
  };
  if (!/^\d+$/.test(target.pull)) throw new Refusal("--pull takes the number of a pull or merge request.");
  if (forge === "github" && !/^[\w.-]+\/[\w.-]+$/.test(target.repo)) throw new Refusal("--repo takes OWNER/NAME.");
  return target;
}
