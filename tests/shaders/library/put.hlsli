// Appends values to `result`, whose type the test names as RESULT.
RWStructuredBuffer<RESULT> result;
static uint count;
void put(RESULT x) { result[count++] = x; }
void put2(vector<RESULT, 2> v) { put(v.x); put(v.y); }
void put3(vector<RESULT, 3> v) { put2(v.xy); put(v.z); }
void put4(vector<RESULT, 4> v) { put2(v.xy); put2(v.zw); }
