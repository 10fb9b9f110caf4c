// The last parameter takes any commas, and `, ##` disappears with an empty one.
// options: -P
// contains: f(1) f(1, 2, (3, 4)) g(5, 6) end
#define CALL(a, ...) f(a, ##__VA_ARGS__)
#define NAMED(rest...) g(rest)
#define NOTHING(...)
CALL(1) CALL(1, 2, (3, 4)) NAMED(5, 6) NOTHING(7, 8) end
