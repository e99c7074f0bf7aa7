import * as v from "valibot";
import { type Call, caller, failedWith } from "./api.ts";
import type { Target } from "./settings.ts";

export interface Comment {
  id: number;
  body: string;
  author: string | undefined;
}

/** The comments on one pull request. */
export interface Thread {
  /** The oldest first. */
  list(): Promise<Comment[]>;
  /** The name that the token's comments carry. */
  self(): Promise<string>;
  create(body: string): Promise<void>;
  update(id: number, body: string): Promise<void>;
  remove(id: number): Promise<void>;
}

/** All that the two APIs differ in. */
interface Routes {
  comments: string;
  order: string;
  comment(id: number): string;
  updateMethod: string;
  self(): Promise<string>;
}

const GitHubUser = v.object({ login: v.string() });
const GitLabUser = v.object({ username: v.string() });
const Saved = v.object({ id: v.number() });
const Listed = v.array(
  v.object({
    ...Saved.entries,
    body: v.nullish(v.string(), ""),
    user: v.nullish(GitHubUser),
    author: v.nullish(GitLabUser),
  }),
);

/** An app's token, which the one in Actions is, may not ask the REST API who it is. It may ask the GraphQL API. */
async function gitHubSelf(call: Call, apiUrl: string): Promise<string> {
  try {
    return (await call("GET", `${apiUrl}/user`, GitHubUser)).data.login;
  } catch (error) {
    if (!failedWith(error, 403)) throw error;
  }
  const answer = v.object({ data: v.object({ viewer: GitHubUser }) });
  const query = { query: "query { viewer { login } }" };
  const login = await call("POST", `${apiUrl.replace(/\/v3$/, "")}/graphql`, answer, query).then(
    ({ data }) => data.data.viewer.login,
    (error) => (failedWith(error, 403, 404) ? "github-actions" : Promise.reject(error)),
  );
  return `${login.replace(/\[bot\]$/, "")}[bot]`;
}

function routesOf({ forge, apiUrl, repo, pull }: Target, call: Call): Routes {
  if (forge === "github") {
    return {
      comments: `${apiUrl}/repos/${repo}/issues/${pull}/comments`,
      order: "",
      comment: (id) => `${apiUrl}/repos/${repo}/issues/comments/${id}`,
      updateMethod: "PATCH",
      self: () => gitHubSelf(call, apiUrl),
    };
  }
  const notes = `${apiUrl}/projects/${encodeURIComponent(repo)}/merge_requests/${pull}/notes`;
  return {
    comments: notes,
    order: "&order_by=created_at&sort=asc",
    comment: (id) => `${notes}/${id}`,
    updateMethod: "PUT",
    self: async () => (await call("GET", `${apiUrl}/user`, GitLabUser)).data.username,
  };
}

/** Counts the pages itself, since the address in a `Link` header could lead the token elsewhere. */
async function allComments(call: Call, { comments, order }: Routes): Promise<Comment[]> {
  const all: Comment[] = [];
  for (let page = 1; ; page++) {
    const { data, headers } = await call("GET", `${comments}?per_page=100&page=${page}${order}`, Listed);
    all.push(...data.map(({ id, body, user, author }) => ({ id, body, author: user?.login ?? author?.username })));
    const goesOn = headers.get("x-next-page") || headers.get("link")?.includes('rel="next"');
    if (!goesOn || data.length === 0) return all;
  }
}

export function threadOf(target: Target): Thread {
  const call = caller(target.forge === "github" ? "GitHub" : "GitLab", target.token);
  const routes = routesOf(target, call);
  return {
    list: () => allComments(call, routes),
    self: routes.self,
    create: async (body) => void (await call("POST", routes.comments, Saved, { body })),
    update: async (id, body) => void (await call(routes.updateMethod, routes.comment(id), Saved, { body })),
    remove: async (id) => void (await call("DELETE", routes.comment(id), v.unknown())),
  };
}
