#!/bin/sh
# Refuses an #include that goes against the arrows of docs/architecture.md. Run it from the top of
# the source tree.
set -eu

# A folder, and what its files may include besides each other and the system's headers. A file
# follows the last row that matches its path. Each word is a pattern for the start of a path.
public='<twinop/[^o] <twinop/operator'
arrows="
include/                $public
include/twinop/opencl.h $public <CL/
src/core/               $public
src/ops/                $public src/core/
src/opencl/             <twinop/ <CL/ src/core/ src/ops/ kernels/.*[.]h$ !src/opencl/(engines|planners)/
src/opencl/engines/     <twinop/ <CL/ src/ kernels/.*[.]h$ !src/opencl/planners/
src/opencl/planners/    <twinop/ src/ kernels/.*[.]h$
kernels/
kernels/common/         kernels/nvidia/
kernels/nvidia/         kernels/(common|product)/
reference/              $public
backends/               $public <EGL/ <GLES3/
bench/                  <twinop/ <CL/
examples/               <twinop/ <CL/ [.][.]/right/
"

# The runner's stages, from the first. Each may include its own and the earlier ones.
earlier="<twinop/ <CL/ <yaml.h <jansson.h reference/"
for stage in support 'dataset|case|kernel|own|fill|starter' backend judge 'report|html' \
    'baseline|run|worker' 'cause|shrink|repro|tune|mutate' command; do
    earlier="$earlier validation/($stage)/"
    arrows="$arrows
validation/($stage)/ $earlier"
done

find include src kernels reference backends bench examples validation \
    \( -name '*.[ch]' -o -name '*.cl' \) -exec grep -Hn '^[[:space:]]*#[[:space:]]*include' {} + |
    ARROWS=$arrows awk -F : '
    BEGIN { rows = split(ENVIRON["ARROWS"], row, "\n") }
    {
        if (!match($3, /["<][^">]*/))
            next
        wanted = substr($3, RSTART, RLENGTH)
        if (wanted ~ /^</ && wanted !~ /^<(twinop|CL|EGL|GLES3|src|reference|validation|kernels)\/|^<(yaml|jansson)[.]h/)
            next
        sub(/^"/, "", wanted)
        count = 0
        for (i = 1; i <= rows; i++)
            if (split(row[i], word, " ") && $1 ~ "^" word[1])
                count = split(row[i], rule, " ")
        allowed = 0
        for (i = 1; i <= count; i++)
            if (rule[i] ~ /^!/ ? wanted ~ "^" substr(rule[i], 2) : wanted ~ "^" rule[i])
                allowed = rule[i] !~ /^!/
        if (!allowed) {
            print $1 ":" $2 ": this folder may not include " substr(wanted, 1 + (wanted ~ /^</))
            failed = 1
        }
    }
    END { exit failed }' >&2
