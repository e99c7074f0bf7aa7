import { diffChars } from "diff";
import { type Address, blockOf, covers, parseAddress } from "../model/address.ts";
import { unique } from "../model/collections.ts";
import type { Stack } from "../model/review.ts";
import { indexOf } from "./stack-index.ts";

const MAX_SUGGESTIONS = 5;
const MAX_TYPOS = 4;

/** Unlike `-target`, a module call without a key stands for all its instances in any place. */
function withKeysOf(target: Address, { modules }: Address): Address {
  return { ...target, modules: target.modules.map(({ name, key }, at) => ({ name, key: key ?? modules[at]?.key })) };
}

/** The instances that an instance, block or module address names, now or before a move. */
export function instancesAt(stack: Stack, text: string): number[] {
  const index = indexOf(stack);
  const target = parseAddress(text);
  const named = (position: number): boolean => {
    const address = index.addressOf(position);
    return stack.instances[position]?.address === text || (!!target && covers(withKeysOf(target, address), address));
  };
  const positions = [...stack.instances.keys()];
  const found = positions.filter(named);
  return found.length > 0 ? found : positions.filter((position) => stack.instances[position]?.movedFrom === text);
}

function typos(a: string, b: string): number {
  if (Math.abs(a.length - b.length) > MAX_TYPOS) return Number.POSITIVE_INFINITY;
  const parts = diffChars(a, b, { maxEditLength: MAX_TYPOS });
  return (
    parts?.reduce((sum, part) => sum + (part.added || part.removed ? part.count : 0), 0) ?? Number.POSITIVE_INFINITY
  );
}

/** What someone who typed `text` may have meant. A shell often removes the quotes around a key. */
export function nearAddresses(stacks: Stack[], text: string): string[] {
  const plain = (address: string): string => address.toLowerCase().replaceAll('"', "");
  const wanted = plain(text);
  const wantedBlock = wanted.replace(/\[[^[\]]*\]/g, "");
  const addresses = unique(stacks.flatMap((stack) => stack.instances.map((instance) => instance.address)));
  const same = addresses.filter((address) => plain(address) === wanted);
  const siblings = addresses.filter((address) => plain(blockOf(address)) === wantedBlock);
  const distance = (block: string): number => {
    if (block.includes(wantedBlock)) return 0;
    return Math.min(typos(block, wantedBlock), typos(block.replace(/^(?:module\.[^.]+\.)+/, ""), wantedBlock));
  };
  if (siblings.length + same.length > 0) return (same.length > 0 ? same : siblings).slice(0, MAX_SUGGESTIONS);
  return unique(addresses.map(blockOf))
    .map((block) => ({ block, distance: distance(plain(block)) }))
    .filter((each) => each.distance <= MAX_TYPOS)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ block }) => block);
}
