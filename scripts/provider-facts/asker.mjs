// Asks a provider about one type, and keeps the raw answers, so that another run asks only what is new.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { TRIES_CLOUD_IN_VAIN } from "./hints.mjs";
import { readErrors, readPlan, requestOf } from "./plugin.mjs";
import { proposedNew } from "./values.mjs";

/** A panic ends the provider, which takes seconds to start again. Past these limits, a type gets no more answers. */
const LIMITS = { crash: 80, cloud: 200, calls: 4000 };

export class Asker {
  used = { crash: 0, cloud: 0, calls: 0 };
  /** Why the first plan that failed did so. */
  refusal;
  legacy;
  isLate = false;
  /** Whether the provider can plan a create offline. Some types call their cloud only then. */
  plansCreate = true;
  #answers;
  #isDirty = false;

  /** Past `deadline`, only the answers that are kept are given. */
  constructor(plugin, type, root, file, deadline) {
    Object.assign(this, { plugin, type, root, file, deadline });
    this.#answers = existsSync(file) ? deserialize(gunzipSync(readFileSync(file))) : new Map();
  }

  get isSpent() {
    return this.isLate || Object.keys(LIMITS).some((kind) => this.used[kind] >= LIMITS[kind]);
  }

  save() {
    if (this.#isDirty) writeFileSync(this.file, gzipSync(serialize(this.#answers), { level: 1 }));
  }

  async #ask(method, ...values) {
    if (this.isSpent) return "spent";
    const request = requestOf(this.type, ...values);
    const key = createHash("sha1").update(request).digest("base64");
    if (!this.#answers.has(key)) {
      this.isLate = Date.now() > this.deadline;
      if (this.isLate) return "spent";
      this.#answers.set(key, await this.plugin.ask(method, request, TRIES_CLOUD_IN_VAIN.has(this.type)));
      this.#isDirty = true;
    }
    const answer = this.#answers.get(key);
    this.used.calls++;
    if (typeof answer === "string") this.used[answer]++;
    return answer;
  }

  async validate(config) {
    const answer = await this.#ask("validate", config);
    return typeof answer === "string" ? [] : readErrors(answer);
  }

  /** Has `refusal` instead of `planned` if the provider gave no plan. */
  async plan(prior, config) {
    const answer = await this.#ask("plan", prior, proposedNew(this.root, prior, config), config);
    const plan = typeof answer === "string" ? { errors: [{ text: answer, path: [] }] } : readPlan(answer);
    if (plan.errors.length > 0 || !plan.planned) {
      const refusal = plan.errors[0]?.text ?? "no plan";
      this.refusal ??= refusal;
      return { refusal, errors: plan.errors };
    }
    this.legacy = plan.legacy;
    return plan;
  }
}
