# Cuts a page's fenced blocks into the numbered files of `folder`, and prints a line for each step.
#
#   ```diff FILE   prints "mend N FILE". N.old and N.new hold the lines before and after.
#   ```console     prints "run N STATUS" for each "$ COMMAND  # exit status STATUS" (default 0).
#                  N.command holds the command, and N.quoted the lines that follow it.
#   ```sh          the same for each command, which has no "$ " and no output.
#   ```KIND FILE   prints "save N FILE". N.new holds the text.
function put(part, line) {
    print line > (folder "/" step "." part)
}
/^```$/ {
    kind = ""
    next
}
/^```/ {
    kind = substr($1, 4)
    if (kind != "console" && kind != "sh")
        print kind == "diff" ? "mend" : "save", ++step, $2
    next
}
continues {
    put("command", $0)
    continues = /\\$/
    next
}
kind == "sh" && /^(#|$)/ {
    next
}
kind == "sh" || kind == "console" && sub(/^\$ /, "") {
    print "run", ++step, /#.* exit status [0-9]+$/ ? $NF : 0
    put("command", $0)
    printf "" > (folder "/" step ".quoted")
    continues = /\\$/
    next
}
kind == "console" {
    put("quoted", $0)
    next
}
kind == "diff" {
    if (!/^\+/)
        put("old", substr($0, 2))
    if (!/^-/)
        put("new", substr($0, 2))
    next
}
kind {
    put("new", $0)
}
