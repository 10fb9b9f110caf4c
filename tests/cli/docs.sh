# The examples in the docs work as they stand. Within a page, in order:
# - a block whose first line is a comment with just a file's name is saved as that file;
# - a `sh` block is run, unless it builds the project itself;
# - so are the `$` lines of a `console` block, each of which must print the lines below it.
unless_windows 'the examples are commands for a POSIX system' || exit 0
script_of() {
    awk '
        function quoted(text) { gsub(/\047/, "\047\\\\\047\047", text); return "\047" text "\047" }
        /^```/ && !inside { inside = 1; kind = substr($0, 4); lines = 0; block = file = ""; next }
        /^```/ {
            inside = 0
            if (file != "")
                printf "mkdir -p \"$(dirname %s)\"; printf %%s %s >%s\n", file, quoted(block), file
            else if (kind == "sh" && block !~ /(^|[ \n])(make|scripts\/[a-z]+|ssh|parallel)[ \n]/)
                printf "succeeds sh -ec %s\n", quoted(block)
            next
        }
        !inside { next }
        ++lines == 1 && /^(\/\/|#) [A-Za-z0-9_\/-]+\.[a-z]+$/ { file = $2 }
        kind == "console" && /^\$ / { printf "succeeds sh -ec %s\n", quoted(substr($0, 3)); next }
        kind == "console" { printf "has stdout %s\n", quoted($0) }
        { block = block $0 "\n" }
    ' "$1"
}

mkdir pkgconfig
printf 'Name: libhlsl\nDescription: this build\nVersion: 1\nCflags: -I%s\n' "$BUILD/include" \
    >pkgconfig/libhlsl.pc
export PREFIX="$BUILD" PKG_CONFIG_PATH="$PWD/pkgconfig"
for page in "$SOURCE"/docs/*.md; do
    mkdir "${page##*/}"
    (
        cd "${page##*/}" || exit
        cp -R "$SOURCE/examples" .
        chmod -R u+w examples
        script_of "$page" >../script
        # shellcheck source=/dev/null
        . ../script
    )
done

# Each file of the source that they name exists.
# shellcheck disable=SC2016
grep -ohE '`(compiler|config|driver|examples|m4|scripts|targets|tests)/[A-Za-z0-9_./-]+`' \
    "$SOURCE"/docs/*.md "$SOURCE/README.md" | tr -d '`' | sort -u >paths
while read -r path; do
    [ -e "$SOURCE/$path" ] || [ -e "$BUILD/$path" ] || die "the docs name $path, which is missing"
done <paths
