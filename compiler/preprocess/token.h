/* token.h: what the preprocessor hands to the parser. */
#ifndef HLSL_PREPROCESS_TOKEN_H
#define HLSL_PREPROCESS_TOKEN_H

#include "compiler/support/source.h"

#define PUNCTUATORS(X) /* name, spelling */ \
    X(LEFT_PAREN, "(")                      \
    X(RIGHT_PAREN, ")")                     \
    X(LEFT_BRACKET, "[")                    \
    X(RIGHT_BRACKET, "]")                   \
    X(LEFT_BRACE, "{")                      \
    X(RIGHT_BRACE, "}")                     \
    X(COMMA, ",")                           \
    X(SEMICOLON, ";")                       \
    X(QUESTION, "?")                        \
    X(TILDE, "~")                           \
    X(COLON, ":")                           \
    X(SCOPE, "::")                          \
    X(DOT, ".")                             \
    X(ELLIPSIS, "...")                      \
    X(ARROW, "->")                          \
    X(HASH, "#")                            \
    X(PASTE, "##")                          \
    X(INCREMENT, "++")                      \
    X(DECREMENT, "--")                      \
    X(AND_AND, "&&")                        \
    X(OR_OR, "||")                          \
    X(PLUS, "+")                            \
    X(PLUS_ASSIGN, "+=")                    \
    X(MINUS, "-")                           \
    X(MINUS_ASSIGN, "-=")                   \
    X(STAR, "*")                            \
    X(STAR_ASSIGN, "*=")                    \
    X(SLASH, "/")                           \
    X(SLASH_ASSIGN, "/=")                   \
    X(PERCENT, "%")                         \
    X(PERCENT_ASSIGN, "%=")                 \
    X(AND, "&")                             \
    X(AND_ASSIGN, "&=")                     \
    X(OR, "|")                              \
    X(OR_ASSIGN, "|=")                      \
    X(CARET, "^")                           \
    X(CARET_ASSIGN, "^=")                   \
    X(SHIFT_LEFT, "<<")                     \
    X(SHIFT_LEFT_ASSIGN, "<<=")             \
    X(SHIFT_RIGHT, ">>")                    \
    X(SHIFT_RIGHT_ASSIGN, ">>=")            \
    X(LESS, "<")                            \
    X(LESS_EQUAL, "<=")                     \
    X(GREATER, ">")                         \
    X(GREATER_EQUAL, ">=")                  \
    X(NOT, "!")                             \
    X(NOT_EQUAL, "!=")                      \
    X(ASSIGN, "=")                          \
    X(EQUAL, "==")

/* Those from `asm` on belong to C or C++, and are reserved only to be refused by name. */
#define KEYWORDS(X) /* name, spelling */    \
    X(AUTO, "auto")                         \
    X(BREAK, "break")                       \
    X(CASE, "case")                         \
    X(CBUFFER, "cbuffer")                   \
    X(CENTROID, "centroid")                 \
    X(CLASS, "class")                       \
    X(COLUMN_MAJOR, "column_major")         \
    X(CONST, "const")                       \
    X(CONTINUE, "continue")                 \
    X(DECLTYPE, "__decltype")               \
    X(DEFAULT, "default")                   \
    X(DISCARD, "discard")                   \
    X(DO, "do")                             \
    X(ELSE, "else")                         \
    X(ENUM, "enum")                         \
    X(EXPORT, "export")                     \
    X(EXTERN, "extern")                     \
    X(FALSE, "false")                       \
    X(FOR, "for")                           \
    X(GROUPSHARED, "groupshared")           \
    X(IF, "if")                             \
    X(IN, "in")                             \
    X(INLINE, "inline")                     \
    X(INOUT, "inout")                       \
    X(INTERFACE, "interface")               \
    X(LINE, "line")                         \
    X(LINEADJ, "lineadj")                   \
    X(LINEAR, "linear")                     \
    X(NAMESPACE, "namespace")               \
    X(NOINTERPOLATION, "nointerpolation")   \
    X(NOPERSPECTIVE, "noperspective")       \
    X(OPERATOR, "operator")                 \
    X(OUT, "out")                           \
    X(PACKOFFSET, "packoffset")             \
    X(POINT, "point")                       \
    X(REGISTER, "register")                 \
    X(RETURN, "return")                     \
    X(ROW_MAJOR, "row_major")               \
    X(SAMPLER_STATE, "sampler_state")       \
    X(SHARED, "shared")                     \
    X(SIZEOF, "sizeof")                     \
    X(SNORM, "snorm")                       \
    X(STATIC, "static")                     \
    X(STATIC_ASSERT, "_Static_assert")      \
    X(STRUCT, "struct")                     \
    X(SWITCH, "switch")                     \
    X(TBUFFER, "tbuffer")                   \
    X(TECHNIQUE, "technique")               \
    X(TEMPLATE, "template")                 \
    X(THIS, "this")                         \
    X(TRIANGLE, "triangle")                 \
    X(TRIANGLEADJ, "triangleadj")           \
    X(TRUE, "true")                         \
    X(TYPEDEF, "typedef")                   \
    X(TYPENAME, "typename")                 \
    X(UNIFORM, "uniform")                   \
    X(UNORM, "unorm")                       \
    X(UNSIGNED, "unsigned")                 \
    X(USING, "using")                       \
    X(VOID, "void")                         \
    X(VOLATILE, "volatile")                 \
    X(WHILE, "while")                       \
    X(ASM, "asm")                           \
    X(CATCH, "catch")                       \
    X(CHAR, "char")                         \
    X(COMPLEX, "_Complex")                  \
    X(CONST_CAST, "const_cast")             \
    X(DELETE, "delete")                     \
    X(DYNAMIC_CAST, "dynamic_cast")         \
    X(EXPLICIT, "explicit")                 \
    X(FRIEND, "friend")                     \
    X(GOTO, "goto")                         \
    X(LONG, "long")                         \
    X(MUTABLE, "mutable")                   \
    X(NEW, "new")                           \
    X(PRIVATE, "private")                   \
    X(PROTECTED, "protected")               \
    X(PUBLIC, "public")                     \
    X(REINTERPRET_CAST, "reinterpret_cast") \
    X(SHORT, "short")                       \
    X(SIGNED, "signed")                     \
    X(STATIC_CAST, "static_cast")           \
    X(THROW, "throw")                       \
    X(TRY, "try")                           \
    X(TYPEID, "typeid")                     \
    X(UNION, "union")                       \
    X(VIRTUAL, "virtual")

/* Ordinary names that mean something in some places. Built-in macros come last. */
#define WORDS(X) /* name, spelling */           \
    X(CENTER, "center")                         \
    X(GLOBALLYCOHERENT, "globallycoherent")     \
    X(REORDERCOHERENT, "reordercoherent")       \
    X(INDICES, "indices")                       \
    X(PAYLOAD, "payload")                       \
    X(PRECISE, "precise")                       \
    X(PRIMITIVES, "primitives")                 \
    X(SAMPLE, "sample")                         \
    X(VERTICES, "vertices")                     \
    X(CAPITAL_TECHNIQUE, "Technique")           \
    X(TECHNIQUE10, "technique10")               \
    X(TECHNIQUE11, "technique11")               \
    X(BOOL, "bool")                             \
    X(INT, "int")                               \
    X(FLOAT, "float")                           \
    X(DOUBLE, "double")                         \
    X(MATRIX, "matrix")                         \
    X(VECTOR, "vector")                         \
    X(STRING, "string")                         \
    X(DEFINE, "define")                         \
    X(DEFINED, "defined")                       \
    X(ELIF, "elif")                             \
    X(ENDIF, "endif")                           \
    X(ERROR, "error")                           \
    X(IFDEF, "ifdef")                           \
    X(IFNDEF, "ifndef")                         \
    X(INCLUDE, "include")                       \
    X(PRAGMA, "pragma")                         \
    X(UNDEF, "undef")                           \
    X(WARNING, "warning")                       \
    X(ONCE, "once")                             \
    X(PACK_MATRIX, "pack_matrix")               \
    X(MESSAGE, "message")                       \
    X(DXC, "dxc")                               \
    X(DIAGNOSTIC, "diagnostic")                 \
    X(VA_ARGS, "__VA_ARGS__")                   \
    X(CURRENT_LINE, "__LINE__")                 \
    X(CURRENT_FILE, "__FILE__")                 \
    X(BASE_FILE, "__BASE_FILE__")               \
    X(INCLUDE_LEVEL, "__INCLUDE_LEVEL__")       \
    X(COUNTER, "__COUNTER__")                   \
    X(DATE, "__DATE__")                         \
    X(TIME, "__TIME__")                         \
    X(TIMESTAMP, "__TIMESTAMP__")               \
    X(PRAGMA_OPERATOR, "_Pragma")               \
    X(HAS_INCLUDE, "__has_include")             \
    X(HAS_FEATURE, "__has_feature")             \
    X(HAS_EXTENSION, "__has_extension")         \
    X(HAS_BUILTIN, "__has_builtin")             \
    X(HAS_ATTRIBUTE, "__has_attribute")         \
    X(HAS_CPP_ATTRIBUTE, "__has_cpp_attribute") \
    X(HAS_WARNING, "__has_warning")

/* These are name ids: see token_intern_words(). */
#define AS_WORD(name, spelling) WORD_##name,
enum word {
    WORD_NONE = NO_NAME,
    KEYWORDS(AS_WORD) WORDS(AS_WORD) WORD_COUNT,
    FIRST_PLAIN_WORD = WORD_CENTER,
    FIRST_BUILTIN_MACRO = WORD_CURRENT_LINE,
};
#undef AS_WORD

#define AS_TOKEN(name, spelling) TOKEN_##name,
enum token_kind {
    TOKEN_END,
    PUNCTUATORS(AS_TOKEN)
    /* The kinds from here on have their spelling in `name`. */
    TOKEN_NUMBER,
    TOKEN_STRING_LITERAL,
    TOKEN_CHARACTER,
    TOKEN_INVALID,     /* a stray byte, or a quote that is never closed */
    TOKEN_PRAGMA_TEXT, /* only for GOAL_PREPROCESSED_TEXT */
    TOKEN_NAME,        /* a keyword's kind is TOKEN_NAME plus its name */
    KEYWORDS(AS_TOKEN) TOKEN_KIND_COUNT,
    FIRST_RESERVED_TOKEN = TOKEN_ASM,
};
#undef AS_TOKEN

enum token_flag {
    TOKEN_AFTER_SPACE = 1,
    TOKEN_STARTS_LINE = 2,
    TOKEN_NEVER_EXPANDS = 4, /* named a macro inside that macro's own expansion */
    TOKEN_PACKS_ROWS = 8,    /* written under #pragma pack_matrix(row_major) */
    TOKEN_PACKS_COLUMNS = 16,
};

struct token {
    uint8_t kind, flags;
    uint16_t parameter; /* in a macro's definition: which parameter it names, from 1 */
    name_id name;
    source_loc loc;
};

typedef VEC(struct token) token_list;

/* Gives the keywords and words their ids. It must be the first to use `names`. */
void token_intern_words(struct name_table *names);

/* A name or a keyword. */
static inline bool token_is_word(const struct token *token)
{
    return token->kind >= TOKEN_NAME;
}

extern const uint8_t token_precedences[TOKEN_KIND_COUNT];

/* How tightly a binary operator binds, from 1 for `||`. Zero for all else, assignments included. */
static inline unsigned token_precedence(enum token_kind kind)
{
    return token_precedences[kind];
}

const char *token_text(const struct name_table *names, const struct token *token);

/* The spelling of a punctuator or a keyword. */
const char *token_kind_text(enum token_kind kind);

#endif
