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
  local base=$INPUT_BASE
  # A job that only downloads a plan has no repository to compare in.
  if [[ -z $base && -n $GITHUB_BASE_REF ]] && git -C "${INPUT_SOURCE:-.}" rev-parse 2>/dev/null; then
    base=origin/$GITHUB_BASE_REF
  fi
  if [[ $base != none ]]; then add_option --base "$base"; fi
  add_option --source "$INPUT_SOURCE"
  add_lines --ignore= "$INPUT_IGNORE"
  arguments+=(--)
  add_lines "" "$INPUT_PLAN"
  node "$cli" "$@" "${arguments[@]}"
}

case $1 in
build)
  if [[ ! -f $cli ]]; then (cd "$GITHUB_ACTION_PATH" && npm run --silent build); fi
  ;;
page)
  name=whyplan${INPUT_KEY:+-${INPUT_KEY//[^A-Za-z0-9_.-]/-}}.html
  path=$RUNNER_TEMP/$name
  rm -f "$path"
  # A page is written even if one plan of several is unreadable. The comment step fails for that.
  whyplan html --values=changed --out="$path" || true
  if [[ -f $path ]]; then printf 'name=%s\npath=%s\n' "$name" "$path" >>"$GITHUB_OUTPUT"; fi
  ;;
comment)
  add_option --key "$INPUT_KEY"
  add_option --fail-on "$INPUT_FAIL_ON"
  add_option --app-url "$INPUT_APP_URL"
  add_option --page-url "$PAGE_URL"
  whyplan comment --job
  ;;
esac
