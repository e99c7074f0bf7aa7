// The whole files that a plan is made from. They are raw source, so they never enter a Review.

import type { Files } from "../../language/revision/files.ts";
import { plannedRevision } from "../../language/revision/index.ts";
import type { Block } from "../../model/body.ts";
import { allModules, type ModuleConfiguration } from "../../model/configuration.ts";
import type { Expression, SourceFile } from "../../model/expression.ts";
import type { VariableFile } from "../../model/sources.ts";
import type { Analysis } from "../assemble/stack.ts";

export type FilesByPath = Map<string, SourceFile>;

const byPath = (files: (SourceFile | undefined)[]): FilesByPath =>
  new Map(files.flatMap((file) => (file ? [[file.path, file] as const] : [])));

const filesOf = (expressions: Iterable<Expression | undefined>): (SourceFile | undefined)[] =>
  Array.from(expressions, (expression) => expression?.place?.file);

/** What an override file sets is merged into the blocks of other files. */
const filesOfBlock = ({ place, attributes, blocks }: Block): (SourceFile | undefined)[] => [
  place.file,
  ...filesOf(attributes.values()),
  ...blocks.flatMap(filesOfBlock),
];

export function moduleFilesOf(configuration: ModuleConfiguration): FilesByPath {
  const blocks = new Set(allModules(configuration).flatMap((module) => module.blocks));
  return byPath([...blocks].flatMap(filesOfBlock));
}

/** Terragrunt's inputs are put together from several files, which are not shown. */
export const isVariableFile = (path: string): boolean => /\.tfvars(\.json)?$/.test(path);

const variableFilesOf = (files: VariableFile[]): (SourceFile | undefined)[] =>
  files.flatMap(({ path, assignments }) => (isVariableFile(path) ? filesOf(assignments.values()) : []));

const readFilesOf = (files: Files): (SourceFile | undefined)[] =>
  filesOf(Array.from(files.byKey.values(), ({ content }) => content));

/** The modules, the variable files, and the texts that functions read. Their secrets are known afterwards. */
export function writtenFiles({ tracing: { tree, proof }, sourceSecrets }: Analysis): {
  now: FilesByPath;
  earlier?: FilesByPath;
} {
  const { assignments, files } = plannedRevision(tree.plan);
  const named = assignments.named();
  sourceSecrets.addFiles(named, []);
  const now = byPath([
    ...readFilesOf(files),
    ...variableFilesOf([...assignments.automatic(), ...named]),
    ...moduleFilesOf(tree.plan.configuration).values(),
  ]);
  const earlier =
    proof &&
    byPath([
      ...readFilesOf(proof.edits.files.earlier),
      ...variableFilesOf(proof.edits.variables.earlierFiles),
      ...moduleFilesOf(proof.earlier.configuration).values(),
    ]);
  return { now, earlier };
}
