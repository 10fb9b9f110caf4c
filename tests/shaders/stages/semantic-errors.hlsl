// Every input and output needs a semantic of its own.
// options: -T vs_6_0
struct Vertex {
    float4 position : POSITION;
    float2 first : TEXCOORD; // note: 'first' has it too
    float2 second : texcoord0; // error: the input semantic 'texcoord0' is used more than once
    float weight; // error: the input 'weight' needs a semantic
};

float4 main(Vertex vertex) // error: the output 'main' needs a semantic
{
    return vertex.position;
}
