#!/bin/sh
# Builds a copy of the course's framework unchanged, seats two teams in it, and plays one game.
# `make play` runs this with BLACK, WHITE, CLOCK, FRAMEWORK, TEAM, CC and MAKE in the environment.
# shellcheck disable=SC2153
set -euf

fail() {
    printf 'make play: %s\n' "$1" >&2
    exit 2
}

# Finds the team that $2 names for the side $1. Sets `file`, its source or archive, and `entry`.
seat() {
    case $2 in
    team[0-9A-Z][0-9A-Z].c | */team[0-9A-Z][0-9A-Z].c)
        [ -f "$2" ] || fail "$1 is $2, and there is no such file"
        file=$2
        entry=$(basename "$2" .c)Move
        echo "$1 is $file" >&2
        ;;
    AB | [0-9][0-9])
        entry=team$2Move
        for file in "$FRAMEWORK/team$2.c" "framework/team$2.c"; do
            if [ "$2" != "$TEAM" ] && [ -f "$file" ]; then
                echo "$1 is $file" >&2
                return
            fi
        done
        file=build/libteam$2.a
        [ -f "$file" ] ||
            fail "$1 is $2, but $FRAMEWORK has no team$2.c. Give its path, or TEAM=$2 for Outflank"
        $MAKE --silent "$file"
        echo "$1 is Outflank ($file)" >&2
        ;;
    *) fail "$1 is \"$2\", but a team is AB, two digits such as 07, or the path of a team07.c" ;;
    esac
}

case $CLOCK in
'' | *[!0-9]* | 0?* | ??????????*) fail "CLOCK is \"$CLOCK\", but it counts whole seconds, as in CLOCK=10" ;;
esac
for name in reversi.c reversi.h reversi_functions.c reversi_functions.h; do
    [ -f "$FRAMEWORK/$name" ] || fail "FRAMEWORK is \"$FRAMEWORK\", which has no $name"
done
seat BLACK "$BLACK"
black=$file black_entry=$entry
seat WHITE "$WHITE"
if [ "$file" = "$black" ]; then
    set -- "$black"
elif [ "$entry" = "$black_entry" ]; then
    fail "$black and $file both define $entry. \`outflank match\` can play them"
else
    set -- "$black" "$file"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT
trap 'exit 143' HUP TERM

# A copy may include the header of a team that is not there, perhaps as ../src/team03.h. An empty
# file stands in for it, from a folder deep enough to hold such a path.
headers=$work/1/2/3
mkdir -p "$headers"
sed -nE 's/^\s*#\s*include\s*"((\.\.\/){0,3}[^".]*[Tt]eam[^".]*\.h)".*/\1/p' "$FRAMEWORK/reversi.c" |
    while read -r header; do
        mkdir -p "$(dirname "$headers/$header")"
        : >"$headers/$header"
    done
renames=$(grep -aoE '\bteam[[:alnum:]]+Move\b' "$FRAMEWORK/reversi.c" | sed 's/.*/-D&=seatedMove/')
[ -n "$renames" ] || fail "$FRAMEWORK/reversi.c calls no function with a name like team20Move"

# shellcheck disable=SC2086 # $renames is a list of options.
$CC -c -o "$work/reversi.o" -I"$FRAMEWORK" -idirafter "$headers" -include play/seats.h \
    -DCLOCK_SECONDS="$CLOCK" $renames "$FRAMEWORK/reversi.c"
$CC -o "$work/reversi.exe" -I"$FRAMEWORK" -DBLACK_MOVE="$black_entry" -DWHITE_MOVE="$entry" \
    "$work/reversi.o" play/seats.c "$FRAMEWORK/reversi_functions.c" "$@"
"$work/reversi.exe"
