#!/bin/sh
# Prints C source that holds text files, named by their paths under ROOT.
#
#   embed.sh kernels ROOT FILE...   a twi_source_NAME for each, with its #include lines expanded
#   embed.sh shaders ROOT FILE...   a shader_NAME for each, likewise
#   embed.sh datasets ROOT FILE...  the table shipped_files
#   embed.sh program ROOT FILE...   the table program_files, without the #include lines among them
set -eu
kind=$1
cd "$2"
shift 2

# shellcheck disable=SC2016 # the $ belong to awk
LC_ALL=C "${AWK:-awk}" -v kind="$kind" '
function quote(text,    out, i, c) {
    for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        out = out (c == "\\" || c == "\"" || c == "?" ? "\\" : "") c
    }
    print "    \"" out "\\n\""
}
function mark(number, path) {
    if (kind == "kernels")
        quote("#line " number " \"" path "\"")
}
function embed(path,    line, number, words, status) {
    seen[path] = 1
    mark(1, path)
    while ((status = (getline line < path)) > 0) {
        number++
        if (prefix && line ~ /^#include "/) {
            split(line, words, "\"")
            if (!(words[2] in seen))
                embed(words[2])
            mark(number + 1, path)
        } else if (kind != "program" || line !~ /^#include "/) {
            quote(line)
        }
    }
    if (status < 0) {
        print "embed.sh: cannot read " path > "/dev/stderr"
        exit 1
    }
    close(path)
}
BEGIN {
    prefix = kind == "kernels" ? "twi_source_" : kind == "shaders" ? "shader_" : ""
    if (!prefix) {
        print "#include \"validation/support/shipped.h\""
        print "const struct shipped_file " (kind == "program" ? kind : "shipped") "_files[] = {"
    }
    for (i = 1; i < ARGC; i++) {
        name = ARGV[i]
        sub(/.*\//, "", name)
        sub(/\..*/, "", name)
        print prefix ? "const char " prefix name "[] =" : "{\"" ARGV[i] "\","
        split("", seen)
        embed(ARGV[i])
        print prefix ? ";" : "},"
    }
    if (!prefix)
        print "{0, 0}};"
}' "$@"
