// Shader model 6.7 votes within a quad.

intrinsic bool QuadAny(bool condition) = __quad_any;
intrinsic bool QuadAll(bool condition) = __quad_all;
