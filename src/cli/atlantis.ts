/** A project that fails to plan leaves no file. Atlantis tells its hooks only that one did, and not which. */
export const atlantisFailed = (env: NodeJS.ProcessEnv): boolean => env.COMMAND_HAS_ERRORS === "true";

export const FAILED_PROJECT = {
  name: "An Atlantis project",
  message: "Atlantis says that at least one project failed. Its own comment shows the error.",
  suspected: true,
} as const;
