# awk -f man.awk help.txt twinop.1.in: prints the man page. The line @COMMANDS@ becomes a section for
# each command in the help, and any other @NAME@ becomes the environment's NAME.

function escaped(text,    out, i, c) {
    for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        out = out (c == "\\" ? "\\e" : c == "-" ? "\\-" : c == "'" ? "\\(aq" : c == "`" ? "\\(ga" : c)
    }
    return out ~ /^\./ ? "\\&" out : out
}

function add(line) {
    commands = commands line "\n"
}

# The first line is that of the usage, and the second gives the purpose.
NR == FNR && sub(/^usage: twinop /, "") {
    add(".SS " escaped($1))
    add("\\fBtwinop " escaped($1) "\\fR" escaped(substr($0, length($1) + 1)))
    getline
    add(".PP")
    add(escaped(toupper(substr($0, 3, 1)) substr($0, 4)) ".")
    next
}

# The name of an option's value has capitals, and follows after one space.
NR == FNR && /^  --/ && $1 != "--help" {
    match($0, /^  --[^ ]+( [^ a-z]+)? +/)
    value = substr($0, length($1) + 3, RLENGTH - length($1) - 2)
    sub(/ +$/, "", value)
    add(".TP")
    add("\\fB" escaped($1) "\\fI" escaped(value) "\\fR")
    add(escaped(substr($0, RLENGTH + 1)))
}

NR == FNR { next }

$0 == "@COMMANDS@" {
    printf "%s", commands
    next
}

{
    for (line = ""; match($0, /@[A-Za-z]+@/); $0 = substr($0, RSTART + RLENGTH))
        line = line substr($0, 1, RSTART - 1) escaped(ENVIRON[substr($0, RSTART + 1, RLENGTH - 2)])
    print line $0
}
