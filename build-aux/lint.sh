#!/bin/sh
# `lint.sh format` formats the C sources; `lint.sh lint` runs every linter. Run it from the top of
# the source tree. Kernels are not formatted: clang-format misreads their macros as expressions.
set -eu

c_files() {
    find include src backends reference validation tests examples bench docs -name "$1" | sort
}

if [ "$1" = format ]; then
    c_files '*.[ch]' | xargs clang-format -i
    exit
fi

c_files '*.[ch]' | xargs clang-format --dry-run -Werror
# The analyzer's own limit, 225000 steps from each function, takes four times as long.
c_files '*.c' | xargs -P "$(nproc)" -I FILE clang-tidy --quiet FILE -- -std=c11 -D_GNU_SOURCE \
    -DPACKAGE_VERSION='"0"' -I. -Iinclude -fno-caret-diagnostics -Wreserved-identifier \
    -Xclang -analyzer-config -Xclang "max-nodes=${ANALYZER_STEPS:-10000}"
sh build-aux/check-includes.sh
sh build-aux/check-kernels.sh
shellcheck -x quickstart .ci/run build-aux/check-*.sh build-aux/embed.sh build-aux/packages.sh \
    build-aux/lint.sh packaging/*.sh packaging/completion/twinop tests/*.sh tests/*/*.sh examples/*/*.sh

# Debian 12 has no ruff.
tools=$PWD/build-tools
[ -x "$tools/bin/ruff" ] ||
    { /usr/bin/python3 -m venv "$tools" && "$tools/bin/pip" install --quiet mypy==2.5.0 numpy==2.4.6 ruff==0.17.8; }
cd python
"$tools/bin/ruff" check --quiet --config pyproject.toml . ../bench ../tests
"$tools/bin/ruff" format --quiet --check --config pyproject.toml . ../bench ../tests
"$tools/bin/mypy" --no-error-summary
"$tools/bin/mypy" --no-error-summary --ignore-missing-imports ../bench
