# Includes are found in DXC's order, and those written on Windows work.
mkdir -p src/Passes/deep lib
echo 'from_includer' > src/shared.h
echo 'from_option' > lib/shared.h
echo '#include "shared.h"' > src/Passes/deep/inner.h
printf '#include "Passes\\deep\\inner.h"\n#include <shared.h>\n' > src/order.hlsl
succeeds hlsl-driver -P -Fi out -I lib src/order.hlsl
equal "$(grep from_ out | tr '\n' ' ')" 'from_includer from_option '

printf '#pragma once\nonly_once\n' > lib/Once.h
printf '#include "../lib/Once.h"\n#include <Once.h>\n#include <once.H>\n' > src/once.hlsl
succeeds hlsl-driver -P -Fi out -WX -I lib src/once.hlsl
equal "$(grep -c only_once out)" 1
if unless_windows 'there, letter case never counts'; then
    has stderr 'differs in letter case'
    : > lib/ONCE.h
    fails hlsl-driver -P -Fi out -I lib src/once.hlsl
    has stderr 'could mean either'
fi

# A guard is trusted only if it covers the whole file and is still defined.
printf '#ifndef G\n#define G\nguarded\n#endif\n' > whole.h
printf '#ifndef H\n#define H\n#endif\ntrailing\n' > part.h
printf '#include "%s"\n' whole.h whole.h part.h part.h > guards.hlsl
printf '#undef G\n#include "whole.h"\n' >> guards.hlsl
succeeds hlsl-driver -P -Fi out guards.hlsl
equal "$(grep -c '^guarded' out) $(grep -c '^trailing' out)" '2 2'

echo '#include "self.hlsl"' > self.hlsl
fails hlsl-driver -P -Fi out self.hlsl
has stderr 'nests more than'

echo '#include "absent.h"' > outer.h
echo '#include "outer.h"' > missing.hlsl
fails hlsl-driver -P -Fi out missing.hlsl
has stderr "outer.h:1:10: error: cannot find the file 'absent.h'"
has stderr 'missing.hlsl:1:10: note: in the file included here'
