# Each command in the examples' comments works as it stands, and makes valid objects.
cp -R "$SOURCE/examples" .
chmod -R u+w examples
for example in examples/*.hlsl; do
    sed -n 's|^//     \(hlsl-driver .*\)|\1|p' "$example" >commands
    has commands hlsl-driver
    succeeds sh -e commands
done
find . -name '*.dxil' -o -name '*.spv' >objects
has objects ./blur/
while read -r object; do
    valid "$object"
done <objects

# So do the README's.
grep '^hlsl-driver ' "$SOURCE/README.md" >commands
succeeds sh -e commands
