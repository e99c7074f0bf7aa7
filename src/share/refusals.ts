import { Refusal } from "../model/refusal.ts";

export function cutShort(): Refusal {
  return new Refusal(
    "This review was cut short.",
    "Chat and mail programs shorten long links. Copy the whole link again, or ask for the review as a page.",
  );
}

export function damaged(how: string): Refusal {
  return new Refusal(`This review is damaged: ${how}.`, "Ask for it to be shared again.");
}
