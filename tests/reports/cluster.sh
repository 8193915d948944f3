#!/bin/sh
# The GNU parallel example on this machine's device, as TAP.
set -u
example=$(cd "$(dirname "$0")/../../examples/cluster" && pwd)/parallel.sh
work=$(mktemp -d) && cd "$work" || exit 1
trap 'rm -rf "$work"' EXIT
export PARALLEL='--jobs 2' PARALLEL_HOME="$work"

# run STATUS DIR SHARDS ARGUMENT...
run() {
    expected=$1
    shift
    sh "$example" "$@" >log 2>&1
    [ $? = "$expected" ]
}

tell() {
    if [ $? = 0 ]; then
        echo "ok - $1"
    else
        echo "not ok - $1"
        sed 's/^/# /' log
    fi
}

cases() {
    grep '^{"type":"case"' "$1"
}

echo 1..5
printf 'format: 1\nop: copy\nsweeps: [{shape: 1..20}]\n' >'my cases.yaml'

run 0 'a run' 3 'my cases.yaml' && "$TWINOP" validate 'my cases.yaml' --report whole.jsonl >log &&
    [ "$(cases 'a run/run.jsonl')" = "$(cases whole.jsonl)" ] &&
    grep -q '<testsuites [^>]*tests="20" failures="0" errors="0"' 'a run/run.xml'
tell "three shards give the cases of one run"

run 2 'a run' 3 'my cases.yaml' && grep -q 'a run' log
tell "the folder of an earlier run is refused"

run 1 failing 4 --device reference --case 'copy x.values=1 y.expect=1' \
    --case 'copy x.values=1 y.expect=2' && grep -q '1 pass, 1 fail$' log
tell "a failure in one shard fails the run, and empty shards do no harm"

# Like a machine that goes down.
cat >unlucky <<EOF
#!/bin/sh
case "\$*" in *' 2/3 '*) exit 255 ;; esac
exec '$TWINOP' "\$@"
EOF
chmod +x unlucky
(TWINOP=$work/unlucky && run 2 lost 3 --device reference 'my cases.yaml') &&
    grep -q 'missing shard 2 of 3' log && [ ! -e lost/run.xml ]
tell "a lost shard is an error"

run 2 mistyped 2 --op coppy && grep -q 'did you mean "copy"' log
tell "a mistake in the arguments is shown"
