// A line may be continued anywhere, even inside a token or a comment.
// expect: data = 12 7
RWStructuredBuffer<uint> data;
#define TWEL\
VE 1\
2
[numthreads(1, 1, 1)] void main()
{
    data[0] = TWELVE;
    data[1] +\
= 7; // this goes on \
    data[1] = 0;
}
