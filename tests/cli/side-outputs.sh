# What comes beside the object, and changes to one that is finished.
cat > a.hlsl <<'END'
#define FITS "UAV(u0)"
#define WIDER "UAV(u0), CBV(b1)"
#define LACKING "CBV(b1)"
RWStructuredBuffer<uint> data : register(u0);
[numthreads(1, 1, 1)] void main() { data[0] = 7; }
END
compile() { hlsl-driver -T cs_6_0 a.hlsl "$@"; }
for name in FITS WIDER LACKING; do
    succeeds hlsl-driver -T rootsig_1_1 -E "$name" a.hlsl -Fo "$name.rs"
done
succeeds compile -Fo bare.dxil
succeeds compile -rootsig-define FITS -Fo signed.dxil
succeeds compile -rootsig-define FITS -Fo a.dxil -Fc a.txt -Frs a.rs -Fsh a.hash -Fre a.stat -MD
equal "$(cat stdout stderr a.d)" 'a.dxil: a.hlsl'
same a.dxil signed.dxil
same a.rs FITS.rs
equal "$(wc -c < a.hash)" 20
has a.txt 'define void @main()'
succeeds compile -rootsig-define FITS
same stdout a.txt
succeeds hlsl-driver -dumpbin a.dxil
same stdout a.txt
succeeds hlsl-driver -dumpbin a.dxil -Frs b.rs -Fsh b.hash -Fre b.stat
for part in rs hash stat; do same "a.$part" "b.$part"; done

succeeds compile -spirv -Fo a.spv -Fc a.txt --reflect=a.json
has a.txt 'OpEntryPoint GLCompute'
has a.json '"data"'
succeeds hlsl-driver -dumpbin a.spv
same stdout a.txt
fails compile -spirv -Fo none -Fre none.stat
has stderr '-Fre writes nothing: the object has no binary reflection'
[ ! -e none ] || die 'a failure wrote the object'
succeeds compile -Fo a.dxil -Frs none.rs
has stderr 'warning: -Frs writes nothing: the object has no root signature'

succeeds compile -rootsig-define FITS -Qstrip_rootsignature -Fo a.dxil -Frs a.rs
same a.dxil bare.dxil
same a.rs FITS.rs
cp signed.dxil a.dxil
succeeds hlsl-driver -dumpbin a.dxil -Qstrip_rootsignature -Fo a.dxil
same a.dxil bare.dxil
succeeds hlsl-driver -dumpbin a.dxil -setrootsignature WIDER.rs -Fo b.dxil
valid b.dxil
succeeds hlsl-driver -dumpbin b.dxil -extractrootsignature -Fo b.rs
same b.rs WIDER.rs
succeeds compile -setrootsignature WIDER.rs -Fo a.dxil -MF a.d
same a.dxil b.dxil
has a.d WIDER.rs
succeeds hlsl-driver -dumpbin bare.dxil -verifyrootsignature FITS.rs
fails hlsl-driver -dumpbin bare.dxil -verifyrootsignature LACKING.rs
fails hlsl-driver -dumpbin bare.dxil -setrootsignature LACKING.rs -Fo none
fails hlsl-driver -dumpbin bare.dxil -extractrootsignature -Fo none
fails hlsl-driver -dumpbin bare.dxil -setrootsignature a.hlsl -Fo none
has stderr 'cannot read the root signature'

printf 'seven b' > note
succeeds compile -setprivate note -Fo a.dxil
succeeds hlsl-driver -dumpbin a.dxil -setrootsignature FITS.rs -Fo b.dxil
valid b.dxil
succeeds hlsl-driver -dumpbin b.dxil -getprivate got -Qstrip_priv -Qstrip_rootsignature -Fo a.dxil
same got note
same a.dxil bare.dxil

mkdir pdb
succeeds compile -Zi -Fo a.dxil -Fd pdb/
has a.dxil "$(ls pdb)"
succeeds hlsl-driver --variant=dxil/sm6.0 --variant=spirv/vulkan1.0 -T cs a.hlsl -Fo all -Fsh a.hash -Fc a.txt
same all/dxil/sm6.0/a.hash a.hash
has all/spirv/vulkan1.0/a.txt OpEntryPoint

fails hlsl-driver -dumpbin a.hlsl
has stderr "'a.hlsl' is not a compiled shader"
head -c 100 a.dxil > cut.dxil
fails hlsl-driver -dumpbin cut.dxil
fails hlsl-driver -dumpbin a.dxil -Fc a.dxil
has stderr 'would overwrite'

ln -s "$BUILD/hlsl-driver$EXE" "dxc$EXE"
wrap_programs .
unless_windows 'Wine hides where a link leads' || ln -s "$BUILD/config" .
succeeds ./dxc /T cs_6_0 a.hlsl /Fo a.dxil
same a.dxil bare.dxil
