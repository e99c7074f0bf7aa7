import { failedWith, type Wait, withRetries } from "./api.ts";
import { isMarked } from "./marker.ts";
import type { Comment, Thread } from "./thread.ts";

async function ownComments(thread: Thread, key: string): Promise<Comment[]> {
  const marked = (await thread.list()).filter(({ body }) => isMarked(body, key));
  const self = marked.length > 0 && (await thread.self());
  return marked.filter(({ author }) => author === self);
}

/** False if someone deleted the comment in the meantime. */
async function reaches(request: Promise<void>): Promise<boolean> {
  return request.then(
    () => true,
    (error) => (failedWith(error, 404) ? false : Promise.reject(error)),
  );
}

/** False if there is no such comment. The forges trim what they save. */
async function bringUpToDate(thread: Thread, comment: Comment | undefined, body: string): Promise<boolean> {
  return !!comment && (comment.body.trim() === body.trim() || (await reaches(thread.update(comment.id, body))));
}

/**
 * Leaves one comment with this key. A post that fails may still have been saved, so every try looks again first.
 * `bodyFrom` is called once, with the comment as it was before this run.
 */
export async function upsert(
  thread: Thread,
  key: string,
  bodyFrom: (earlier?: string) => string,
  wait?: Wait,
): Promise<"Posted" | "Updated"> {
  let body: string | undefined;
  let posts = 0;
  return withRetries(async () => {
    let own = await ownComments(thread, key);
    body ??= bodyFrom(own[0]?.body);
    if (!(await bringUpToDate(thread, own[0], body))) {
      posts++;
      await thread.create(body);
      // Another run, or an earlier try, may have posted since the last look. Every run keeps the oldest.
      own = await ownComments(thread, key);
      await bringUpToDate(thread, own[0], body);
    }
    for (const { id } of own.slice(1)) await reaches(thread.remove(id));
    return posts > 0 ? "Posted" : "Updated";
  }, wait);
}
