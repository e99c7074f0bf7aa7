#!/usr/bin/env bash
# Commits the built files on top of HEAD, on no branch, and pushes that commit as vX.Y.Z and as vX.
set -euo pipefail

version=v$(node --print 'require("./package.json").version')
git switch --quiet --detach
git add --force dist/index.html dist/node dist/types dist/THIRD-PARTY-NOTICES.txt
git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
  commit --quiet --message "Build $version"
# Only the major tag may move. If the version is already released, neither is pushed.
git push --atomic origin "HEAD:refs/tags/$version" "+HEAD:refs/tags/${version%%.*}"
