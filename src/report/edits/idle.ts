import { parseAddress } from "../../model/address.ts";
import type { IdleEdit, IdleReason } from "../../model/edit.ts";
import type { Stack } from "../../model/review.ts";
import type { EditedLine, Notice, Phrase, Section } from "../answers.ts";
import { code, say } from "../phrase.ts";
import { editedLine } from "./notes.ts";

/** These nested blocks may also be written as a list, and an empty list deletes what exists. */
const EMPTY_LIST =
  /^(aws_(default_)?(security_group|network_acl) (in|e)gress|(aws_(default_)?|azurerm_)route_table route|azurerm_network_security_group security_rule|azurerm_virtual_network subnet)$/;

const REASONS: Record<IdleReason, (argument: Phrase) => Phrase> = {
  overridden: () => say`the variable gets its value from somewhere else`,
  "other-file": () => say`this plan was not made with that file`,
  unused: () => say`nothing uses it`,
  output: () => say`only outputs use it, and they come out the same`,
  "no-instances": () => say`only blocks that have no instances use it`,
  ignored: (argument) => say`${code("ignore_changes")} covers ${argument}`,
  "blocks-stay": (argument) => say`the provider keeps ${argument} as it is`,
  "no-difference": (argument) => say`it changes ${argument}, but the provider plans no change for that`,
  "same-value": () => say`no resource gets a different value from it`,
  setting: () => say`it is a setting that does not affect any resource's values`,
  together: (argument) => say`it changes nothing by itself, but together with another edit it affects ${argument}`,
  needed: (subject) => say`the plan would be different for ${subject} without it`,
  unsettled: () => say`whyplan cannot tell what it does`,
};

/** An edit that no cause comes from, with the reason. */
interface IdleLine {
  line: EditedLine;
  reason: Phrase;
  /** False if it may change something after all. */
  isIdle: boolean;
}

function reasonOf({ detail: { reason, address, argument } }: IdleEdit): Phrase {
  if (reason === "needed" && !address) return say`other edits need it, and planning would fail without it`;
  if (reason === "together" && !address) return say`it affects how that block's changes are planned or applied`;
  if (reason === "output" && argument)
    return say`it changes no resource, but it changes the output ${code(argument)}, which other stacks may read`;
  return REASONS[reason](address ? say`${argument && say`${code(argument)} of `}${code(address)}` : say`the plan`);
}

export function idleLines(stack: Stack): IdleLine[] {
  const lines = (edits: IdleEdit[] = [], isIdle: boolean): IdleLine[] =>
    edits.map((edit) => ({
      line: editedLine(stack, edit, edit.detail),
      reason: reasonOf(edit),
      isIdle: isIdle && !(edit.detail.reason === "output" && edit.detail.argument),
    }));
  return [...lines(stack.idleEdits, true), ...lines(stack.detail.otherEdits, false)];
}

export function idleSections(stack: Stack): Section[] {
  const all = idleLines(stack);
  const section = (title: string, isIdle: boolean): Section => ({
    title,
    items: all
      .filter((one) => one.isIdle === isIdle)
      .map(({ line, reason }) => ({ text: say`${code(line.label)}${line.deleted && " (deleted)"}: ${reason}` })),
  });
  return [section("Edits that change nothing", true), section("Other edits", false)].filter(
    ({ items }) => items.length > 0,
  );
}

/** Someone who deletes a rule expects it to be gone. */
export function idleNotices({ idleEdits = [] }: Stack): Notice[] {
  const kept = idleEdits.filter(({ detail }) => detail.reason === "blocks-stay");
  const once = new Map(kept.map(({ detail }) => [`${detail.address} ${detail.argument}`, detail]));
  return Array.from(once.values(), ({ address = "", argument = "" }): Notice => {
    const takesList = EMPTY_LIST.test(`${parseAddress(address)?.resource?.type} ${argument}`);
    const cure = takesList
      ? say`To delete what exists, write ${code(`${argument} = []`)}.`
      : say`To change it, keep the block and edit its values.`;
    const text = say`${{ strong: "Removing the last " }}${code(argument)}${{ strong: " block changes nothing in the cloud." }} ${code(address)} keeps what it has, and Terraform stops managing it. ${cure}`;
    return { severity: "warning", text };
  });
}
