# shellcheck shell=sh
# An engine for all three protocols that is sound until it is asked for a move.
# Then it runs its first argument. Each start is noted in the file `starts`.
echo $$ >>starts
cr=$(printf '\r')
while read -r command rest; do
    case ${command%"$cr"} in
    genmove | BEGIN | TURN | DONE | go) eval "$1" ;;
    START) echo OK ;;
    ping) echo "pong $rest" ;;
    quit | END) exit ;;
    list_commands | boardsize | clear_board | play) printf '=\n\n' ;;
    esac
done
