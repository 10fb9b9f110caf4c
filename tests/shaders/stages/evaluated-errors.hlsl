// What was computed from an input cannot be evaluated at another point.
// options: -T ps_6_0
float main(float a : A, float b : B) : SV_Target
{
    a += 1;
    float sum = EvaluateAttributeCentroid(a); // error: only an input
    while (sum < 10) {
        sum += EvaluateAttributeCentroid(b); // error: only an input
        b *= 2;
    }
    return sum;
}
