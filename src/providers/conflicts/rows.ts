// The shape of the tables on objects that get in each other's way, and builders that keep their rows short.
// A type that ends in `*` stands for every type that starts that way. Attribute names are dotted, without indexes.
import type { Scalar } from "../knowledge.ts";
import { names } from "../rows.ts";

interface Row {
  /** A page that backs the row. Missing on a row that whyplan has worked out from the plan, which is a guess. */
  readonly source?: string;
}

/** What makes two resources one object in the cloud. */
export interface Identity extends Row {
  /** Types that all manage the same kind of object. */
  readonly types: readonly string[];
  /** The attribute that tells it from others: its name, or what it is attached to. */
  readonly key: string;
  /** Further attributes that must be equal, or unset on both. */
  readonly within: readonly string[];
  /** The one of `within` that is a list, such as a user's groups. One common item is enough there. */
  readonly list?: string;
  /** What a second create does. `reuses`: it succeeds and takes over the first one's object. */
  readonly secondCreate: "fails" | "reuses";
  /** A boolean that, when true, turns `fails` into `reuses`. */
  readonly reusesIf?: string;
  /** The argument that has a unique name made up, in place of `key`. */
  readonly generator?: string;
  /** Its key holds across regions and projects. */
  readonly global?: true;
  /** A value may be a name, or a path that ends in that name. */
  readonly byPath?: true;
}

/** An argument that lists all there is of something, and so removes what other resources add. */
export interface Claim extends Row {
  readonly owners: readonly string[];
  readonly argument: string;
  /** The resources that each add one. */
  readonly members: readonly string[];
  /** Each attribute of a member, with the attributes of the owner whose value it may hold. The first must be set. */
  readonly link: Readonly<Record<string, readonly string[]>>;
  /** The row holds only for a member with this value. */
  readonly when?: { readonly attribute: string; readonly is: Scalar };
  /** Attributes of a member. If the owner's argument holds their values too, the two agree. */
  readonly listedBy?: readonly string[];
  /** The owner claims all even where the argument is not set. */
  readonly evenUnset?: true;
  /** The owner is there for nothing else, so the argument cannot be left out. */
  readonly isExclusive?: true;
  readonly byPath?: true;
}

/** An object that cannot be deleted while another uses it. */
export interface InUse extends Row {
  readonly types: readonly string[];
  /** Its attributes whose value a user holds. */
  readonly heldAs: readonly string[];
  readonly users: readonly string[];
  /** The last parts of the names of the attributes that hold it. Without this, any attribute counts. */
  readonly through?: readonly string[];
  /** The provider keeps trying, where others fail at once. */
  readonly hangs?: true;
}

export interface ConflictTables {
  readonly identities: readonly Identity[];
  readonly claims: readonly Claim[];
  readonly inUse: readonly InUse[];
}

type IdentityBuilder = (types: string, key: string, source: string | undefined, more?: Partial<Identity>) => Identity;

/** In `key`, the first name is the key and the rest are `within`. */
const identity =
  (secondCreate: Identity["secondCreate"]): IdentityBuilder =>
  (types, key, source, more) => {
    const [first = "", ...within] = names(key);
    return { types: names(types), key: first, within, secondCreate, source, ...more };
  };

/** A second create with the same key fails. */
export const uniqueBy: IdentityBuilder = identity("fails");
/** A second create with the same key writes to the same object. */
export const sharedBy: IdentityBuilder = identity("reuses");

/** As `uniqueBy`, for a type that has the argument `KEY_prefix`. */
export function prefixable(types: string, key: string, source: string, more?: Partial<Identity>): Identity {
  return uniqueBy(types, key, source, { generator: `${names(key)[0]}_prefix`, ...more });
}

export function claim(
  owners: string,
  argument: string,
  members: string,
  link: Readonly<Record<string, string>>,
  source: string | undefined,
  more?: Partial<Claim>,
): Claim {
  const lists = Object.fromEntries(Object.entries(link).map(([attribute, held]) => [attribute, names(held)]));
  return { owners: names(owners), argument, members: names(members), link: lists, source, ...more };
}

export function inUse(types: string, heldAs: string, users: string, source: string, more?: Partial<InUse>): InUse {
  return { types: names(types), heldAs: names(heldAs), users: names(users), source, ...more };
}

export const listedBy = (attributes: string): Partial<Claim> => ({ listedBy: names(attributes) });
export const through = (attributes: string): Partial<InUse> => ({ through: names(attributes) });
