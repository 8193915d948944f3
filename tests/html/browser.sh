#!/bin/sh
# Makes a page of two runs whose every text is hostile, and has probe.html examine it in Chromium.
# It prints TAP. Run it from the top of the source tree, with TWINOP set.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp tests/html/probe.html "$work"

# As it is written in JSON. probe.html has what a reader must see.
text=$(cat <<'END'
</title></pre></style><img src=x onerror=alert(1)><script>alert(1)</script><!-- \"a\" 'b' &amp; \u001b[31m \u202eé
END
)

run() {
    cat <<END
{"type":"run","format":1,"shard":"1/1","selection":"0","selected":5,"cases":5,"judge":"strict","device":{"name":"$1 $text","driver":"$text"},"broken_drivers":[{"driver":"$text","reason":"$text"}]}
{"type":"case","index":0,"case":"copy dtype=u8 $text","op":"copy","status":"$2","symptom":"$text","reason":"$text","details":"\\n$text","output":"$text","source":"$text","command":"twinop $text","map":{"tensor":"$text","rows":2,"columns":4,"cells":["0000","0099"]}}
{"type":"case","index":1,"case":"$text dtype=f16","op":"$text","status":"crash","symptom":"$text","reason":"$text"}
{"type":"case","index":2,"case":"less dtype=f16 $text","op":"less","status":"xfail","reason":"$text"}
{"type":"case","index":3,"case":"less dtype=f32 $text","op":"less","status":"skip","reason":"$text"}
{"type":"case","index":4,"case":"minmax dtype=f32 $text","op":"minmax","status":"pass","tolerance_used":0.5,"weak":true,"seconds":1}
{"type":"cause","count":1,"status":"crash","symptom":"$text","ops":["$text"],"only":["$text"],"example":{"case":"$text"},"repro":"$text"}
{"type":"summary","total":5,"$2":1,"crash":1,"xfail":1,"skip":1,"pass":1}
END
}
run first fail >"$work/first.jsonl"
run second flaky >"$work/second.jsonl"

status=0
"$TWINOP" report "$work/first.jsonl" "$work/second.jsonl" --report "$work/page.html" \
    >/dev/null || status=$?
if [ "$status" != 1 ]; then
    echo "Bail out! twinop report gave status $status for runs that failed"
    exit 1
fi

# The sandbox does not start as root, and the probe must be allowed to read the page beside it.
timeout 300 chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
    --allow-file-access-from-files --user-data-dir="$work/profile" \
    --dump-dom "file://$work/probe.html" >"$work/dom" 2>"$work/log" || cat "$work/log" >&2
grep -E '^(ok |not ok |1\.\.)' "$work/dom" | tee "$work/tap"
grep -q '^1\.\.' "$work/tap" && ! grep -q '^not ok' "$work/tap"
