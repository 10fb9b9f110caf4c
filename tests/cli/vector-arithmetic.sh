# Model 6.9's vectors compute what scalars do. No translator for Vulkan reads them, so LLVM's
# `lli` runs the module, with the few `dx.op` functions that it needs written here.
cat >check.hlsl <<'END'
#define V(T) vector<T, N>
#define EACH(test) [loop] for (uint i = 0; i < N; i++) if (!(test)) failure = __LINE__
RWByteAddressBuffer data;
groupshared V(int) kept[3];
static const V(int) table[2] = {(V(int))5, (V(int))-6};
int A(uint i) { return data.Load<int>(1024 + 4 * i); }
int B(uint i) { return data.Load<int>(2048 + 4 * i); }
template <typename T> T result(V(T) v, uint i) { data.Store(4096, v); return data.Load<T>(4096 + i * sizeof(T)); }
[numthreads(1, 1, 1)] void main()
{
    uint failure = 0, one = data.Load(4) + 1;
    [loop] for (uint k = 0; k < N; k++) {
        data.Store(1024 + 4 * k, int(k * k * 37) - 100);
        data.Store(2048 + 4 * k, 7 - int(k) * 5);
    }
    V(int) a = data.Load<V(int)>(1024), b = data.Load<V(int)>(2048);
    EACH(result(-a * b + ~b, i) == -A(i) * B(i) + ~B(i));
    EACH(result(a / b + a % b, i) == A(i) / B(i) + A(i) % B(i));
    EACH(result((a >> b) ^ (a << one), i) == ((A(i) >> B(i)) ^ (A(i) << one)));
    EACH(result(select(a < b, a, 3), i) == (A(i) < B(i) ? A(i) : 3));
    EACH(result(a > b, i) == (A(i) > B(i)));
    EACH(result(abs(a), i) == (A(i) < 0 ? -A(i) : A(i)));
    EACH(result((V(int64_t))a << 33, i) == (int64_t)A(i) << 33);
    EACH(result((V(uint16_t))a + (uint16_t)9, i) == uint16_t(A(i) + 9));
    EACH(result(-(V(double))a / 8, i) == -(double)A(i) / 8);
    EACH(result(asuint((V(float))b), i) == asuint((float)B(i)));
    EACH(a[i] == A(i));
    EACH(result(V(int)(b[N - 1], (vector<int, N - 1>)a), i) == (i == 0 ? B(N - 1) : A(i - 1)));
    EACH(result(V(int)((vector<int, N - 2>)b, a[1], 8), i) == (i < N - 2 ? B(i) : i == N - 2 ? A(1) : 8));
    EACH(result(table[one], i) == -6);
    EACH(any(a == A(i)) && !all(a == A(i)) && all(b != 0) && !any(b == 0));

    V(int) changed = a;
    changed[one] = 77;
    changed[2] = one;
    EACH(result(changed, i) == (i == 1 ? 77 : i == 2 ? 1 : A(i)));
    V(int) filled = b;
    [unroll] for (uint at = 1; at < N; at++) filled[at] = filled[at - 1] + a[at];
    EACH(i == 0 ? filled[i] == B(0) : result(filled, i) == filled[i - 1] + A(i));
    V(int) sum = 0;
    [loop] for (uint round = 0; round <= one; round++) {
        [branch] if (round == one) sum += a; else sum -= b;
    }
    EACH(result(sum, i) == A(i) - B(i));
    V(int) local[2] = {a, b};
    local[one][one] += 4;
    kept[one + 1] = local[one];
    kept[2][0] = 9;
    EACH(result(kept[2 * one], i) == (i == 0 ? 9 : B(i) + (i == 1 ? 4 : 0)));
    data.Store(0, failure + 100);
}
END

# Defines each function that the module declares.
define_operations() {
	awk '
	function at(type, pointer) {
		print "%b = getelementptr [9000 x i8], [9000 x i8]* @memory, i32 0, i32 %at"
		print "%p = bitcast i8* %b to " type "*"
	}
	/^target / { next }
	!/^declare .*@dx\.op\./ { sub(/@main/, "@shader"); print; next }
	{
		result = $0; sub(/^declare /, "", result); sub(/ @.*/, "", result)
		name = $0; sub(/^[^@]*/, "", name); sub(/\(.*/, "", name)
		list = $0; sub(/^[^(]*\(/, "", list); sub(/\).*/, "", list)
		count = split(list, types, ", ")
		is_access = name ~ /rawBuffer/
		head = "define " result " " name "("
		for (i = 1; i <= count; i++)
			head = head (i > 1 ? ", " : "") types[i] (is_access && i == 3 ? " %at" : " %a" i)
		print head ") {"
		if (name ~ /Load/) {
			type = name; sub(/.*\./, "", type); sub(/f64/, "double", type)
			if (sub(/^v/, "", type)) { sub(/[a-z]/, " x &", type); type = "<" type ">" }
			at(type); print "%v = load " type ", " type "* %p, align 1"
			print "%r = insertvalue " result " undef, " type " %v, 0"
		} else if (name ~ /BufferStore/) {
			type = types[5]; at(type)
			for (i = 0; i < 4; i++) {
				print "%m" i " = lshr i8 %a9, " i "\n%c" i " = trunc i8 %m" i " to i1"
				print "%p" i " = getelementptr " type ", " type "* %p, i32 " i
				print "%old" i " = load " type ", " type "* %p" i ", align 1"
				print "%new" i " = select i1 %c" i ", " type " %a" (5 + i) ", " type " %old" i
				print "store " type " %new" i ", " type "* %p" i ", align 1"
			}
		} else if (name ~ /VectorStore/) {
			at(types[5]); print "store " types[5] " %a5, " types[5] "* %p, align 1"
		} else if (name ~ /binary/) {
			mask = result; sub(/i32/, "i1", mask)
			print "%c = icmp sgt " result " %a2, %a3"
			print "%r = select " mask " %c, " result " %a2, " result " %a3"
		} else if (name ~ /vectorReduce/) {
			bits = types[2]; gsub(/<| x i1>/, "", bits)
			print "%m = bitcast " types[2] " %a2 to i" bits
			print "%all = icmp eq i" bits " %m, -1\n%any = icmp ne i" bits " %m, 0"
			print "%wants_all = icmp eq i32 %a1, 309\n%r = select i1 %wants_all, i1 %all, i1 %any"
		} else if (name ~ /Handle/) {
			print "%r = insertvalue " result " undef, i8* null, 0"
		}
		print "ret " result (result == "void" ? "" : " %r") "\n}"
	}
	END {
		print "@memory = global [9000 x i8] zeroinitializer\ndefine i32 @main() {"
		print "call void @shader()\n%at = add i32 0, 0"
		at("i32"); print "%r = load i32, i32* %p, align 1\nret i32 %r\n}"
	}'
}

for options in '-DN=3 -O3' '-DN=4 -Od' '-DN=13 -O3' '-DN=70 -O3' '-DN=200 -Od'; do
	# shellcheck disable=SC2086
	succeeds hlsl-driver -T cs_6_9 -enable-16bit-types $options check.hlsl -Fo check.dxil
	valid check.dxil
	start=$(LC_ALL=C grep -abo "$(printf 'BC\300\336')" check.dxil | tail -n 1 | cut -d: -f1)
	tail -c +$((start + 1)) check.dxil | "${LLVM_DIS:-llvm-dis-14}" >check.ll
	has check.ll rawBufferVectorLoad
	define_operations <check.ll >program.ll
	status=0
	"${LLVM_LLI:-lli-14}" -O0 program.ll || status=$?
	equal "$options: line $((status - 100))" "$options: line 0"
done

# The length of a vector costs no instructions.
cat >long.hlsl <<'END'
RWStructuredBuffer<vector<float, N> > data;
[numthreads(1, 1, 1)] void main(uint i : SV_GroupID) { data[i] = max(data[0] * data[1][i], exp(data[2])); }
END
for length in 8 500; do
	succeeds hlsl-driver -T cs_6_9 -DN=$length long.hlsl
	grep -c '^  %' stdout >"count$length"
done
same count8 count500

# Nor does it multiply the cost of writing a component.
cat >parts.hlsl <<'END'
RWByteAddressBuffer data;
struct Layer { vector<float, 1000> sums; uint count; };
[numthreads(1, 1, 1)] void main()
{
    Layer layer = (Layer)0;
    [unroll] for (uint i = 0; i < 1000; i++) [branch] if (data.Load(4 * i)) layer.sums[i] = i;
    data.Store(0, layer.sums);
}
END
succeeds hlsl-driver -T cs_6_9 parts.hlsl -Fo parts.dxil
