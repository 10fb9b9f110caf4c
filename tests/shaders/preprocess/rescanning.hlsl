// A replacement is scanned again, with the text after it, but no macro expands inside itself.
// options: -P
// contains: self + 1 ; ping ; [7] ; 2 * 9 * next ; wrap ;
#define self self + 1
#define ping pong
#define pong ping
#define wrap(x) [x]
#define alias wrap
#define first(a) a * next
#define next(a) first(a)
self; ping; alias
(7); first(2)(9); wrap;
