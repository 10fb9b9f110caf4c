# Turns the JSON grammars of SPIRV-Headers into the lists that grammar.c includes. The core
# grammar comes first, then one for each extended instruction set, in the order of `enum import`.
# The includer defines the macros that it wants. All are undefined afterwards.

BEGIN {
    split("KIND INSTRUCTION ENUMERANT EXTENDED", macros)
    for (i = 1; i in macros; i++)
        print "#ifndef " macros[i] "\n#define " macros[i] "(...)\n#endif"
}

END {
    for (i = 1; i in macros; i++)
        print "#undef " macros[i]
}

FNR == 1 { file++ }

{
    rest = $0
    while (match(rest, /"([^"\\]|\\.)*"|[][{}]|[0-9]+/)) {
        token = substr(rest, RSTART, RLENGTH)
        rest = substr(rest, RSTART + RLENGTH)
        gsub(/^"|"$/, "", token)
        if (rest ~ /^ *:/)
            key[depth] = token
        else if (token == "{")
            depth++
        else if (token == "}")
            finish(depth--)
        else if (key[depth] == "capabilities" && token !~ /^[][]$/)
            field[depth, "capability"] = capabilities[depth]++ ? "Shader" : token
        else
            field[depth, key[depth]] = token
    }
}

# An object has ended. Those within it have left their operands in `operands`.
function finish(level,    list) {
    list = key[level - 1]
    if (list == "operands" || list == "parameters") {
        operands = operands ", KIND_" field[level, "kind"]
        if (field[level, "quantifier"] == "*")
            operands = operands " | REPEATS"
    } else {
        if (list == "instructions" && file == 1)
            print "INSTRUCTION(" field[level, "opname"] ", " field[level, "opcode"] ", " \
                (capabilities[level] ? field[level, "capability"] : "Shader") operands ", 0)"
        else if (list == "instructions")
            print "EXTENDED(" file - 2 ", " field[level, "opname"] ", " field[level, "opcode"] ")"
        else if (list == "enumerants" && file == 1)
            print "ENUMERANT(" field[level - 1, "kind"] ", " field[level, "enumerant"] ", " \
                field[level, "value"] operands ", 0)"
        else if (list == "operand_kinds" && file == 1)
            print "KIND(" field[level, "kind"] ", " field[level, "category"] ")"
        operands = ""
    }
    field[level, "quantifier"] = ""
    capabilities[level] = 0
}
