# The manual page and the completion have every option of the table.
from_help() { "$SOURCE/scripts/from-help" "$@"; }
from_help man hlsl-driver | sed 's/\\&//; s/\\-/-/g' > page
has page 'hlsl-driver - compiles HLSL to DXIL or SPIR-V'
hlsl-driver --help | sed -n '/^Accepted/q; s/^  \(-[^ ]*\).*/.B \1/p' > names
while read -r name; do has page "$name"; done < names
equal "$(grep -A1 -e '-fvk-bind-register' page | tr '\n' /)" \
    '.B -fvk-bind-register REG SPACE BINDING SET/bind one register/'

from_help bash hlsl-driver > completion
offers() {
    # shellcheck disable=SC2016
    equal "$(COMP_LINE="hlsl-driver $1" bash -c '. ./completion; COMP_POINT=${#COMP_LINE}; _hlsl_driver
        echo "${COMPREPLY[*]}"')" "$2"
}
offers '-Fr' '-Fre -Frs'
offers '-HV 201' '2016 2017 2018'
offers '-fdiagnostics-format=s' 'sarif'
offers '-Od' '-Od'
offers 'a.hl' ''
from_help zsh hlsl-opt > completion
has completion "'*--list-passes[list the passes]'"
