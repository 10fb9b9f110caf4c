# Byte-order marks, UTF-16 and every kind of line end read as the plain file does.
printf '#define A \\\n 1\nA __LINE__ // \303\251\nend\n' > plain
cp plain a.hlsl
succeeds hlsl-driver -P -Fi expected a.hlsl
has expected '1 3'

reads_alike() {
    cat > a.hlsl
    succeeds hlsl-driver -P -Fi out a.hlsl
    same out expected
}
{ printf '\357\273\277'; sed 's/$/\r/' plain; } | reads_alike
tr '\n' '\r' < plain | reads_alike
{ printf '\377\376'; iconv -f UTF-8 -t UTF-16LE plain; } | reads_alike
{ printf '\376\377'; iconv -f UTF-8 -t UTF-16BE plain; } | reads_alike
iconv -f UTF-8 -t ISO-8859-1 plain | reads_alike
