# Tab completion of babelci, for fish.

# Whether exactly these words stand between the program's name and the cursor.
function __babelci_after
    set -l typed (commandline -opc)
    set -e typed[1]
    test "$typed" = "$argv"
end

# Whether the cursor is among this command's arguments, and before any `--`.
function __babelci_within
    set -l typed (commandline -opc)
    set -e typed[1]
    not contains -- -- $typed; and string match -q -- "$argv *" "$typed "
end

complete -c babelci -l help -d 'Show help, with examples'
complete -c babel-verify --wraps 'babelci verify'
# @commands@
