#!/usr/bin/env bash
# The steps of action.yml. Each input arrives in the environment, and leaves as one argument.
set -eo pipefail

cli=$GITHUB_ACTION_PATH/dist/node/whyplan.js
arguments=()

# Adds each line of $2 that is not blank, after the prefix $1.
add_lines() {
  while read -r line; do
    line=${line%$'\r'}
    if [[ -n $line ]]; then arguments+=("$1$line"); fi
  done <<<"$2"
}

add_option() {
  if [[ -n $2 ]]; then arguments+=("$1=$2"); fi
}

whyplan() {
  add_option --base "$BASE_REF"
  if [[ -n $BASE_REF && $INPUT_BASE_MODULES == true ]]; then arguments+=(--fetch-modules); fi
  add_option --config "$INPUT_CONFIG"
  add_option --source "$INPUT_SOURCE"
  add_lines --ignore= "$INPUT_IGNORE"
  arguments+=(--)
  add_lines "" "$INPUT_PLAN"
  node "$cli" "$@" "${arguments[@]}"
}

output() {
  printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"
}

# A hash of everything that goes into the build.
source_hash() (
  cd "$GITHUB_ACTION_PATH"
  find src scripts fixtures index.html package.json package-lock.json vite.*ts -type f -print0 | LC_ALL=C sort -z |
    xargs -0 git hash-object --no-filters | git hash-object --stdin
)

case $1 in
locate)
  if [[ ! -f $cli ]]; then
    output cache-key "whyplan-$(source_hash)"
    output cache-path "$RUNNER_TEMP/whyplan-dist"
  fi
  ;;
build)
  if [[ -f $CACHE_PATH/node/whyplan.js ]]; then
    cp -R "$CACHE_PATH/." "$GITHUB_ACTION_PATH/dist"
  else
    (cd "$GITHUB_ACTION_PATH" && npm run --silent build)
    cp -R "$GITHUB_ACTION_PATH/dist" "$CACHE_PATH"
    output built true
  fi
  ;;
base)
  # The checkout may be in a subfolder, so git is asked where the source or the first plan is.
  add_lines "" "$INPUT_PLAN"
  root=${INPUT_SOURCE:-${arguments[0]}}
  if [[ ! -d $root ]]; then root=$(dirname -- "$root"); fi
  if ! git -C "$root" rev-parse 2>/dev/null; then root=.; fi
  base=$INPUT_BASE
  # GitHub sets GITHUB_BASE_REF only for a pull request's own events.
  branch=$GITHUB_BASE_REF
  if [[ -z $base && -z $branch ]]; then branch=$(node "$cli" base-branch); fi
  if [[ -z $base && -n $branch ]]; then
    if git -C "$root" rev-parse 2>/dev/null; then
      base=origin/$branch
    else
      echo "::error::The plan is in no git checkout, so the base's settings cannot be read. Check out the repository, or set base: none."
      exit 1
    fi
  fi
  if [[ -z $base || $base == none ]]; then exit; fi
  # A shallow checkout lacks the base. Its last commit is enough for the base's settings.
  if [[ -z $INPUT_BASE ]] && ! git -C "$root" rev-parse --verify --quiet "$base" >/dev/null; then
    depth=$([[ $(git -C "$root" rev-parse --is-shallow-repository) == false ]] || echo --depth=1)
    git -C "$root" fetch --quiet --no-tags $depth origin "+refs/heads/$branch:refs/remotes/$base" || true
  fi
  output ref "$base"
  ;;
page)
  name=whyplan${INPUT_KEY:+-${INPUT_KEY//[^A-Za-z0-9_.-]/-}}.html
  path=$RUNNER_TEMP/$name
  rm -f "$path"
  # A page is written even if one plan of several is unreadable. The comment step fails for that.
  whyplan html --values=changed --out="$path" || true
  if [[ -f $path ]]; then output name "$name" && output path "$path"; fi
  ;;
comment)
  add_option --key "$INPUT_KEY"
  add_option --fail-on "$INPUT_FAIL_ON"
  add_option --app-url "$INPUT_APP_URL"
  add_option --page-url "$PAGE_URL"
  whyplan comment --job
  ;;
esac
