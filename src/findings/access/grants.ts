// All that one resource grants, as single facts that can be compared.

import { attributesOf } from "../../language/attributes.ts";
import { HOLE } from "../../language/evaluate/term.ts";
import type { ResourceInstance } from "../../language/module-tree.ts";
import { listed, type Statement, textOf } from "../../language/policies/policy.ts";
import { childOf, hasUnknown, Unknown, type Value } from "../../model/value.ts";
import { googleIamTarget } from "../../providers/conflicts/google.ts";
import { ATTACHMENTS, GRANTS, type GrantRow, SELF } from "../../providers/grants.ts";
import { FIREWALLS, isWorld, portsOf, type Read } from "./ingress.ts";
import type { Names, Side } from "./names.ts";
import { policyHoldersOf } from "./policies.ts";

export interface Grant {
  kind: "grant" | "member" | "port" | "deny";
  who: string[];
  what: string[];
  on: string[];
  /** The condition that it holds under, in a form that only serves to compare. */
  condition: string;
}

/** The plan does not show what is granted. */
export const UNSEEN: Grant = { kind: "grant", who: [HOLE], what: [HOLE], on: [HOLE], condition: "" };
export const ANYONE = "anyone";
export const POLICY = "aws_iam_policy";

const HOLDERS = ["role", "user", "group", "permission_set_arn"];
const OBJECTS = [
  "bucket",
  "queue_url",
  "repository",
  "key_id",
  "secret_arn",
  "file_system_id",
  "resource_arn",
  "domain_name",
];
/** These limit what other policies allow, and grant nothing. */
const GRANTS_NOTHING = /^aws_(?:organizations_policy|vpc_endpoint\w*)$/;
const KEY_VAULT = /^(key|secret|certificate|storage)_permissions$/;

/** Reads one side of one resource. */
export class Grantor {
  private readonly names: Names;
  private readonly resource: ResourceInstance;
  private readonly side: Side;
  private readonly read: Read = (name) => this.names.valueOf(this.resource, this.side, name);
  /** The arguments that its grants come from. */
  readonly used = new Set<string>();

  constructor(names: Names, resource: ResourceInstance, side: Side) {
    this.names = names;
    this.resource = resource;
    this.side = side;
  }

  /** `policyOf` gives the statements of an attached policy, if the plan holds it. */
  grants(policyOf: (arn: string, holders: string[]) => Grant[] | undefined): Grant[] {
    const { type } = this.resource.instance;
    const [row, attachment] = [GRANTS.get(type), ATTACHMENTS.get(type)];
    return [
      ...(row ? this.ofRow(row) : []),
      ...(attachment ? this.attached(attachment, policyOf) : []),
      ...(type === "azurerm_key_vault_access_policy" ? this.keyVault() : []),
      ...(row || type === POLICY ? [] : this.ofPolicies()),
      ...this.ports(),
    ];
  }

  /** `holders` are those that a policy without principals is attached to. */
  ofPolicies(holders?: string[]): Grant[] {
    const { type } = this.resource.instance;
    if (GRANTS_NOTHING.test(type) || type.startsWith("kubernetes_")) return [];
    return policyHoldersOf(type, attributesOf(this.resource)).flatMap(({ argument, statements }) => {
      if (!this.isOwn(argument)) return [];
      const all = statements(this.reading(argument));
      const isHidden = all ? all.some(({ Effect }) => Effect.includes(HOLE)) : this.mayBePolicy(argument);
      return isHidden ? [UNSEEN] : (all ?? []).map((statement) => this.ofStatement(statement, holders));
    });
  }

  /** `rotation_policy` or `ssl_policy` is no policy document. */
  private mayBePolicy(argument: string): boolean {
    const isDocument = /^(?:policy|policy_document|policy_data|access_policies|(?:assume_role|inline)_policy)$/.test(
      argument,
    );
    return isDocument && (hasUnknown(this.read(argument)) || /[\uFDD0\uFDD3]/.test(textOf(this.read(argument))));
  }

  private isOwn(argument: string): boolean {
    const { declaration, instance } = this.resource;
    return declaration ? declaration.arguments.has(argument) : !(childOf(instance.after, argument) instanceof Unknown);
  }

  private reading(argument: string): Read {
    this.used.add(argument);
    return this.read;
  }

  private texts(paths: readonly string[]): string[] {
    for (const path of paths) this.used.add(path.split(".")[0] ?? "");
    return paths.flatMap((path) => this.names.textsOf(this.resource, this.side, path));
  }

  private first(paths: readonly string[]): string[] {
    return paths.map((path) => this.texts([path])).find((texts) => texts.length > 0) ?? [];
  }

  private named(texts: string[]): string[] {
    return texts.map((text) => this.names.named(text, this.resource, this.side));
  }

  private conditionOf(value: Value | undefined): string {
    const isEmpty = !value || (typeof value === "object" && Object.keys(value).length === 0);
    return isEmpty ? "" : JSON.stringify(value, (_, part) => (typeof part === "string" ? this.named([part])[0] : part));
  }

  private ofRow({ who, what, on }: GrantRow): Grant[] {
    if (on.includes(SELF) && !who.every((name) => this.isOwn(name))) return [];
    const condition = this.conditionOf(this.read("condition") ?? this.read("source_arn"));
    const kind = what.length > 0 ? "grant" : "member";
    const grant = { who: this.texts(who).map(anyone), what: this.first(what), on: this.texts(on), condition };
    return grant.who.length > 0 && (kind === "grant" ? grant.what : grant.on).length > 0 ? [{ kind, ...grant }] : [];
  }

  private attached({ who, what: [argument = ""] }: GrantRow, policyOf: Parameters<Grantor["grants"]>[0]): Grant[] {
    const holders = this.texts(who);
    if (!this.isOwn(argument) || holders.length === 0) return [];
    return listed(this.reading(argument)(argument))
      .map(textOf)
      .flatMap((arn): Grant[] => {
        const name = this.named([arn])[0]?.replace(/^arn:.*\//, "");
        return (
          policyOf(arn, holders) ?? [{ kind: "grant", who: holders, what: [`policy ${name}`], on: [], condition: "" }]
        );
      });
  }

  private keyVault(): Grant[] {
    const what = attributesOf(this.resource).flatMap((name) => {
      const kind = KEY_VAULT.exec(name)?.[1];
      return kind ? this.texts([name]).map((verb) => `${kind}:${verb}`) : [];
    });
    const grant = { who: this.texts(["object_id"]), what, on: this.texts(["key_vault_id"]), condition: "" };
    return what.length > 0 ? [{ kind: "grant", ...grant }] : [];
  }

  private ofStatement(statement: Statement, holders?: string[]): Grant {
    const { Effect, Action, NotAction, Resource, NotResource, Principal, NotPrincipal, Condition } = statement;
    const { provider } = this.resource.instance;
    const orAllBut = (some: string[], others: string[]): string[] =>
      others.length > 0 ? [`all but ${this.named(others).join(", ")}`] : this.named(some);
    const principals = orAllBut(Object.values(Principal).flat(), Object.values(NotPrincipal).flat()).map(anyone);
    const isOnObject = principals.length > 0 || provider.startsWith("google");
    const object = (): string[] =>
      provider.startsWith("google")
        ? this.texts(googleIamTarget(attributesOf(this.resource)).slice(0, 1))
        : this.first([...OBJECTS, ...(this.resource.instance.type.endsWith("_policy") ? ["arn"] : []), SELF]);
    const on = orAllBut(Resource, NotResource);
    return {
      kind: Effect === "Deny" ? "deny" : "grant",
      who: isOnObject ? principals : (holders ?? this.first([...HOLDERS, SELF])),
      what: orAllBut(Action, NotAction),
      on: isOnObject && on.every((text) => text === "*" || text === "this") ? object() : on,
      condition: this.conditionOf(provider === "aws" ? Condition : (this.read("condition") ?? Condition)),
    };
  }

  private ports(): Grant[] {
    const firewall = FIREWALLS.get(this.resource.instance.type);
    if (!firewall) return [];
    const inline = ["ingress", "security_rule"].find((name) => attributesOf(this.resource).includes(name));
    if (inline && !this.isOwn(inline)) return [];
    if (inline && this.read(inline) instanceof Unknown) return [UNSEEN];
    const group = this.texts(firewall.makesGroup ? [SELF] : firewall.group.slice(-1));
    return firewall.openings(this.read).map((opening) => {
      const { argument, source, targets } = opening;
      this.used.add(argument);
      const who = isWorld(source) ? [ANYONE] : this.named([source]);
      return {
        kind: "port",
        who,
        what: [portsOf(opening)],
        on: targets.length > 0 ? this.named(targets) : group,
        condition: "",
      };
    });
  }
}

const anyone = (text: string): string => (text === "*" ? ANYONE : text);
