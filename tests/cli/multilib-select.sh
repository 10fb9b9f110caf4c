# Selection follows clang's rules, in both schemas, and can be explained.
cat > m.yaml <<'END'
MultilibVersion: 1.0
Groups: [{Name: g, Type: Exclusive}]
Flags:
- {Name: speed, Values: [{Name: slow}, {Name: fast, MacroDefines: [FAST=1]}], Default: slow}
Mappings:
- {Match: '-T(ps|vs)_6_[4-9]', Flags: [modern]}
- {Match: modern, Flags: [never]}
Variants:
- {Dir: all, Flags: []}
- {Error: beaten, Flags: [], Group: g}
- {Dir: old, Flags: [], Group: g}
- {Dir: new, Flags: [modern, -HV2021], Group: g}
- {Dir: chained, Flags: [never]}
- {Dir: quick, Flags: [-fmultilib-flag=fast]}
- {Error: rows are not built, Flags: [-Zpr]}
END
selects() {
    expected=$1
    shift
    succeeds hlsl-driver --multi-lib-config=m.yaml -print-multi-directory "$@"
    equal "$(tr '\n' ' ' < stdout)" "$expected"
}
selects 'all old ' -T ps_6_0
selects 'all new ' -T ps_6_6
selects 'all old quick ' -fmultilib-flag=slow -fmultilib-flag=fast
selects 'all old ' -fmultilib-flag=fast -fmultilib-flag=slow
selects 'all old chained ' -T ps_6_6 --multi-flag=modern
fails hlsl-driver --multi-lib-config=m.yaml -print-multi-directory -Zpr
has stderr 'error: rows are not built'
fails hlsl-driver --multi-lib-config=m.yaml -print-multi-directory -fmultilib-flag=fsat
has stderr "'fsat'; did you mean 'fast'?"

succeeds hlsl-driver --multi-lib-config=m.yaml -print-multi-lib -Zpr
equal "$(tr '\n' ' ' < stdout)" 'all; old; new;@HV2021 chained; quick;@fmultilib-flag=fast '
for query in -print-multi-flags -print-multi-flags-experimental -print-multi-selection-flags; do
    succeeds hlsl-driver --multi-lib-config=m.yaml "$query" --multi-flag=-Tvs_6_5
    equal "$(tr '\n' ' ' < stdout)" '-Tvs_6_5 -fmultilib-flag=slow modern '
done
echo FAST > macro.hlsl
succeeds hlsl-driver --multi-lib-config=m.yaml -fmultilib-flag=fast -P macro.hlsl
equal "$(tail -n 1 macro.i)" 1

succeeds hlsl-driver --multi-lib-config=m.yaml --explain-multilib -T ps_6_6
has stdout "line 6: '-T(ps|vs)_6_[4-9]' matches -Tps_6_6, which adds modern"
has stdout 'lost old: new comes later in the group g'
has stdout 'won  new: modern (from the mapping on line 6), -HV2021, the last match in the group g'
has stdout 'lost chained: the flag never is missing'

mkdir root
cp m.yaml root/multilib.yaml
succeeds hlsl-driver --sysroot=root -print-search-dirs -I mine
has stdout 'libraries: =root/old:root/all'
has stdout 'includes: =mine:root/old/include:root/all/include'

for query in -print-multi-lib -print-multi-directory -print-multi-flags -print-search-dirs \
    -print-targets --explain-multilib --lint-multilib; do
    succeeds hlsl-driver "$query" --json -T ps_6_6
    has stdout '"version": 1'
    # CMake is the JSON reader that the tests have.
    # shellcheck disable=SC2016
    echo 'file(READ stdout text)
          string(JSON format GET "${text}" format)' > read.cmake
    cmake -P read.cmake
done

cat > m.yaml <<'END'
variants:
- {path: plain, args: [], attrs: [narrow]}
- {path: half, args: [--shader-model=6.2, -enable-16bit-types], attrs: [wide]}
- {path: half-rows, args: [-Tcs_6_2, -enable-16bit-types, -Zpr], attrs: [wide, -Zpr]}
arguments:
- {regex: -enable-16.*, matchAttrs: [wide], noMatchAttrs: [narrow]}
END
selects 'plain '
selects 'half ' -T cs_6_2 -enable-16bit-types
selects 'half-rows ' -T cs_6_2 -enable-16bit-types -Zpr
succeeds hlsl-driver --multi-lib-config=m.yaml --lint-multilib

cat > m.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Mappings:
- {MatchPcre: '-O\d', When: {not: hlsl:opt == 0}, Flags: [tuned], NoMatchFlags: [plain]}
Variants:
- {Dir: tuned, Flags: [tuned], When: {any: [hlsl:feature == mesh, hlsl:stage == vertex]}}
- {Dir: plain, Flags: [plain]}
END
selects 'tuned ' -T cs_6_5
selects 'plain ' -T cs_6_5 -Od
selects '' -T cs_6_4
has stderr 'warning: no variant matches'
fails hlsl-driver --multi-lib-config=m.yaml -T cs_6_4 macro.hlsl
has stderr 'm.yaml:7:3: note: not plain: the flag plain is missing'

# One entry stands for a variant for each value.
cat > m.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Variants:
- {Dir: from$/$, Each: [6.2, 6.5, 6.7], Flags: [], When: [hlsl:sm >= $]}
END
selects 'from6.2/6.2 from6.5/6.5 ' -T cs_6_6
