// A union is reported once, and not again where it is used.
union Word { // error: unions are not supported
    int whole;
    float real;
};
RWStructuredBuffer<Word> words;
[numthreads(1, 1, 1)] void main() { words[0].whole = 1; }
