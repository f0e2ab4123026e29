#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder.
# Zip it with run_autograder, your task as task.toml, and the static marble-escape binary from the image.
set -euo pipefail
autograder=${AUTOGRADER:-/autograder}

# Add the tools of the other languages that you accept, such as default-jdk-headless or nodejs.
packages=(g++ python3)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    apt-get update
    apt-get install --yes --no-install-recommends "${packages[@]}"
fi

chmod 755 "$autograder/source/marble-escape"
# Where there is no sandbox, students' programs run as another user, who must not read the seed.
chmod 600 "$autograder/source/task.toml"
