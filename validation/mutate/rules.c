#include "validation/mutate/rules.h"

#include <inttypes.h>
#include <stdlib.h>

#include "validation/mutate/phrase.h"
#include "validation/support/memory.h"

const char *const bug_names[] = {"bound",      "operator", "stride",      "barrier",  "tail",
                                 "saturation", "rounding", "accumulator", "constant", NULL};

/* A token that the rules are looking at. */
struct site {
    const struct tokens *tokens;
    struct phrase phrase;
    int at;
    int item;  /* where its function starts */
    int depth; /* in round brackets */
    void (*found)(void *user, const struct bug *bug);
    void *user;
};

/* Takes `after` over. */
static void offer(const struct site *site, enum bug_kind kind, int first, int last, char *after)
{
    const struct token *const *at = site->phrase.at;
    site->found(site->user, &(struct bug){kind, (int)(at[site->at] - site->tokens->at),
                                          at[first]->begin, at[last]->end, after});
    free(after);
}

/* The arguments of a %.*s that prints these tokens as they are written. */
#define SPAN(site, first, last)                                     \
    (site)->phrase.at[last]->end - (site)->phrase.at[first]->begin, \
        (site)->tokens->source + (site)->phrase.at[first]->begin

enum use { ANY, BINARY, UNARY, CALLED };

/* Words in pairs: what is written, and what takes its place. A dot stands for nothing. */
static const struct swap {
    enum bug_kind kind;
    enum use use;
    const char *pairs;
} swaps[] = {
    {BUG_BOUND, ANY, "< <=  <= <  > >=  >= >"},
    {BUG_OPERATOR, ANY,
     "< >  <= >=  > <  >= <=  == !=  != ==  && ||  || &&  << >>  >> <<  ! .  ~ ."},
    {BUG_OPERATOR, ANY, "+= -=  -= +=  *= /=  /= *=  &= |=  |= &=  ^= &=  <<= >>=  >>= <<="},
    {BUG_OPERATOR, ANY, "++ --  -- ++"},
    {BUG_OPERATOR, BINARY, "+ -  - +  * /  / *  % *  & |  | &  ^ &"},
    {BUG_OPERATOR, UNARY, "- ."},
    {BUG_OPERATOR, CALLED,
     "min max  max min  fmin fmax  fmax fmin  abs .  fabs .  any all  all any"},
    {BUG_OPERATOR, CALLED, "sqrt rsqrt  rsqrt sqrt  exp exp2  exp2 exp  log log2  log2 log"},
    {BUG_STRIDE, CALLED, "get_global_size get_local_size  get_local_size get_global_size"},
    {BUG_STRIDE, CALLED, "get_num_groups get_local_size  get_global_id get_local_id"},
    {BUG_STRIDE, CALLED, "get_local_id get_group_id  get_group_id get_local_id"},
    {BUG_ROUNDING, CALLED, "rint round  round rint  floor ceil  ceil floor  trunc rint"},
    {BUG_CONSTANT, ANY, "true false  false true  INFINITY FLT_MAX  FLT_MAX INFINITY  FLT_MIN 0.0f"},
};

static void swap_words(const struct site *site)
{
    const struct phrase *phrase = &site->phrase;
    const int at = site->at;
    for (const struct swap *swap = swaps; swap < swaps + COUNT(swaps); swap++) {
        char from[32], to[32];
        int used = 0;
        for (const char *rest = swap->pairs; sscanf(rest, "%31s %31s%n", from, to, &used) == 2;
             rest += used)
            if (token_is(phrase->at[at], from) &&
                (swap->use == CALLED
                     ? word_is(phrase, at + 1, " ( ")
                     : !swap->use || is_binary(phrase, at) == (swap->use == BINARY)))
                offer(site, swap->kind, at, at, formatted("%s", *to == '.' ? "" : to));
    }
}

/* In the name of a conversion or a store, or by themselves to be pasted to one. */
static void change_suffixes(const struct site *site)
{
    static const struct {
        enum bug_kind kind;
        const char *from, *to;
    } suffixes[] = {{BUG_SATURATION, "_sat", ""},
                    {BUG_ROUNDING, "_rte", "_rtz"},
                    {BUG_ROUNDING, "_rtz", "_rte"},
                    {BUG_ROUNDING, "_rtp", "_rte"},
                    {BUG_ROUNDING, "_rtn", "_rte"}};
    const char *name = word_at(&site->phrase, site->at);
    const bool stores = !strncmp(name, "vstore_half", 11) || !strncmp(name, "vstorea_half", 12);
    if (stores && !strstr(name, "_rt") && word_is(&site->phrase, site->at + 1, " ( "))
        offer(site, BUG_ROUNDING, site->at, site->at, formatted("%s_rtz", name));
    for (int i = 0; i < COUNT(suffixes); i++) {
        const char *at = strstr(name, suffixes[i].from);
        if (at && (!at[4] || at[4] == '_') &&
            (stores || !strncmp(name, "convert_", 8) || *name == '_'))
            offer(site, suffixes[i].kind, site->at, site->at,
                  formatted("%.*s%s%s", (int)(at - name), name, suffixes[i].to, at + 4));
    }
}

static void change_constant(const struct site *site)
{
    const struct token *token = site->phrase.at[site->at];
    const char *text = token->text;
    const bool hex = !strncasecmp(text, "0x", 2);
    char *suffix = NULL, *after = NULL;
    if (is_among(text, " CHAR_MAX SCHAR_MAX UCHAR_MAX SHRT_MAX USHRT_MAX INT_MAX UINT_MAX ")) {
        after = formatted("(%s - 1)", text);
    } else if (is_among(text, " CHAR_MIN SCHAR_MIN SHRT_MIN INT_MIN ")) {
        after = formatted("(%s + 1)", text);
    } else if (token->kind != TOKEN_NUMBER) {
        return;
    } else if (strpbrk(text, hex ? ".pP" : ".eE")) {
        const double value = strtod(text, &suffix);
        char digits[40];
        snprintf(digits, sizeof digits, hex ? "%a" : "%.9g", value != 0 ? value / 2 : 1);
        after = formatted("%s%s%s", digits, strpbrk(digits, ".ep") ? "" : ".0", suffix);
    } else {
        const uint64_t value = strtoull(text, &suffix, 0);
        after = formatted(hex ? "0x%" PRIx64 "%s" : "%" PRIu64 "%s", value ? value - 1 : 1, suffix);
    }
    offer(site, BUG_CONSTANT, site->at, site->at, after);
}

/* Which argument of a minimum is the limit cannot be told, so each is dropped in turn. */
static void drop_call(const struct site *site)
{
    const struct phrase *phrase = &site->phrase;
    const int at = site->at,
              close = word_is(phrase, at + 1, " ( ") ? partner_of(phrase, at + 1) : -1;
    if (close < 0 || is_declared(phrase, at))
        return;
    if (word_is(phrase, at, " barrier work_group_barrier sub_group_barrier "))
        offer(site, BUG_BARRIER, at, close, formatted("(void)0"));
    const int comma = find_word(phrase, at + 2, " , ");
    if (comma == at + 2 || comma >= close - 1)
        return;
    if (word_is(phrase, at, " clamp min max fmin fmax "))
        offer(site, BUG_SATURATION, at, close, formatted("(%.*s)", SPAN(site, at + 2, comma - 1)));
    if (word_is(phrase, at, " min max fmin fmax "))
        offer(site, BUG_SATURATION, at, close,
              formatted("(%.*s)", SPAN(site, comma + 1, close - 1)));
    if (word_is(phrase, at, " add_sat sub_sat "))
        offer(site, BUG_SATURATION, at, close,
              formatted("((%.*s) %c (%.*s))", SPAN(site, at + 2, comma - 1),
                        *word_at(phrase, at) == 'a' ? '+' : '-', SPAN(site, comma + 1, close - 1)));
}

static void drop_guard(const struct site *site)
{
    const struct phrase *phrase = &site->phrase;
    const int at = site->at, close = word_is(phrase, at, " if ") ? partner_of(phrase, at + 1) : -1;
    if (close <= at + 2 || find_word(phrase, at + 2, " < <= > >= ") >= close)
        return;
    const bool leaves =
        word_is(phrase, close + 1 + word_is(phrase, close + 1, " { "), " return break continue ");
    offer(site, BUG_TAIL, at + 2, close - 1, formatted(leaves ? "false" : "true"));
}

/* A loop in steps loses its last, short one. One that takes up where another stopped is dropped. */
static void drop_tail(const struct site *site)
{
    const struct phrase *phrase = &site->phrase;
    if (!word_is(phrase, site->at, " for ") || !word_is(phrase, site->at + 1, " ( "))
        return;
    const int test = find_word(phrase, site->at + 2, " ; ") + 1;
    const int step = find_word(phrase, test, " ; ") + 1, close = partner_of(phrase, site->at + 1);
    if (step >= close || !word_is(phrase, test + 1, " < "))
        return;
    const int step_end = find_word(phrase, step, " , ");
    if (token_is(phrase->at[step], word_at(phrase, test)) && word_is(phrase, step + 1, " += ") &&
        step_end > step + 2)
        offer(
            site, BUG_TAIL, test, test + 1,
            formatted("%s + (%.*s) <=", word_at(phrase, test), SPAN(site, step + 2, step_end - 1)));
    else if (test == site->at + 3 || phrase->at[test - 2]->kind != TOKEN_NUMBER ||
             !word_is(phrase, test - 3, " = "))
        offer(site, BUG_TAIL, test, step - 2, formatted("false"));
}

static void drop_later_while(const struct site *site)
{
    const struct phrase *phrase = &site->phrase;
    const int at = site->at,
              close = word_is(phrase, at, " while ") ? partner_of(phrase, at + 1) : -1;
    if (close <= at + 2 || word_is(phrase, close + 1, " ; "))
        return;
    bool follows_loop = false;
    for (int before = site->item; before < at; before++)
        follows_loop |= word_is(phrase, before, " for while ");
    if (follows_loop)
        offer(site, BUG_TAIL, at + 2, close - 1, formatted("false"));
}

/* BLAS calls them lda, ldb and so on. */
static bool is_stride(const struct phrase *phrase, int at)
{
    const char *name = word_at(phrase, at);
    return is_identifier(phrase, at) &&
           (strcasestr(name, "stride") || strcasestr(name, "pitch") ||
            (!strncasecmp(name, "ld", 2) && (strlen(name) <= 3 || name[2] == '_')));
}

/* It becomes the nearest other stride of its function, or 1 if there is none. */
static void swap_stride(const struct site *site)
{
    const struct phrase *phrase = &site->phrase;
    if (!is_stride(phrase, site->at))
        return;
    const int first = operand_first(phrase, site->at), last = operand_last(phrase, site->at);
    if (first < 0 || is_declared(phrase, first) || word_is(phrase, last + 1, " = += -= *= "))
        return;
    const char *other = "1";
    for (int at = site->item; first == last && at < first; at++)
        if (is_stride(phrase, at) && is_declared(phrase, at) && !word_is(phrase, at + 1, " ( ") &&
            !token_is(phrase->at[at], word_at(phrase, first)))
            other = word_at(phrase, at);
    offer(site, BUG_STRIDE, first, last, formatted("%s", other));
}

static bool repeats(const struct phrase *phrase, int first, int count, int from, int to)
{
    for (int at = from; at + count <= to; at++) {
        int same = 0;
        while (same < count && token_is(phrase->at[at + same], word_at(phrase, first + same)))
            same++;
        if (same == count && !word_is(phrase, at - 1, " . -> "))
            return true;
    }
    return false;
}

/* An accumulator is whatever a statement updates from its own value. */
static void narrow_accumulator(const struct site *site)
{
    const struct phrase *phrase = &site->phrase;
    const int at = site->at;
    if (site->depth || !word_is(phrase, at, " = += "))
        return;
    int first = operand_first(phrase, at - 1);
    const int end = find_word(phrase, at + 1, " ; , ");
    if (first < 0 || is_declared(phrase, first) || end == at + 1)
        return;
    first -= word_is(phrase, first - 1, " * ");
    if (word_is(phrase, at, " += "))
        offer(site, BUG_ACCUMULATOR, at, end - 1,
              formatted("= twinop_narrow(%.*s + (%.*s))", SPAN(site, first, at - 1),
                        SPAN(site, at + 1, end - 1)));
    else if (repeats(phrase, first, at - first, at + 1, end))
        offer(site, BUG_ACCUMULATOR, at + 1, end - 1,
              formatted("twinop_narrow(%.*s)", SPAN(site, at + 1, end - 1)));
}

static void search(struct site *site)
{
    static void (*const rules[])(const struct site *) = {
        swap_words, change_suffixes,  change_constant, drop_call,         drop_guard,
        drop_tail,  drop_later_while, swap_stride,     narrow_accumulator};
    const struct phrase *phrase = &site->phrase;
    site->item = site->depth = 0;
    for (int at = 0, braces = 0; at < phrase->count; at++) {
        if (word_is(phrase, at, " __attribute__ _Pragma ") && partner_of(phrase, at + 1) > at) {
            at = partner_of(phrase, at + 1);
            continue;
        }
        site->at = at;
        for (int i = 0; i < COUNT(rules); i++)
            rules[i](site);
        site->depth += word_is(phrase, at, " ( ") - (site->depth && word_is(phrase, at, " ) "));
        braces += word_is(phrase, at, " { ") - word_is(phrase, at, " } ");
        if (!braces && word_is(phrase, at, " } "))
            site->item = at;
    }
}

void find_bugs(const struct tokens *tokens, void (*found)(void *user, const struct bug *bug),
               void *user)
{
    const struct token **words = zeroed((size_t)tokens->count + 1, sizeof(struct token *));
    struct site site = {tokens, {words, 0}, .found = found, .user = user};
    for (int i = 0; i < tokens->count; i++)
        if (tokens->at[i].directive < 0)
            words[site.phrase.count++] = &tokens->at[i];
    search(&site);
    for (int start = 0; start < tokens->count; start++) {
        if (tokens->at[start].directive != start ||
            strcmp(directive_name(tokens, start), "define") != 0)
            continue;
        site.phrase.count = 0;
        for (int i = macro_body(tokens, start), end = directive_end(tokens, start); i < end; i++)
            words[site.phrase.count++] = &tokens->at[i];
        search(&site);
    }
    free((void *)words);
}

/* The rules know no types, so the compiler picks among these. */
static const char narrowing[] =
    "#if __OPENCL_C_VERSION__ >= 120\n#define TWINOP_OWN static inline\n#else\n#define "
    "TWINOP_OWN\n#endif\n"
    "#define TWINOP_NARROW(type) TWINOP_OWN __attribute__((overloadable)) type twinop_narrow(type "
    "x)\n"
    "#define TWINOP_WHOLE(wide, narrow) TWINOP_NARROW(wide) { return "
    "convert_##wide(convert_##narrow(x)); }\n"
    "#define TWINOP_WIDTH(n) TWINOP_WHOLE(long##n, int##n) TWINOP_WHOLE(ulong##n, uint##n) \\\n"
    "    TWINOP_WHOLE(int##n, short##n) TWINOP_WHOLE(uint##n, ushort##n) \\\n"
    "    TWINOP_WHOLE(short##n, char##n) TWINOP_WHOLE(ushort##n, uchar##n) \\\n"
    "    TWINOP_NARROW(float##n) { ushort##n h; vstore_half##n(x, 0, (half *)&h); \\\n"
    "                              return vload_half##n(0, (const half *)&h); }\n"
    "TWINOP_WIDTH() TWINOP_WIDTH(2) TWINOP_WIDTH(4) TWINOP_WIDTH(8) TWINOP_WIDTH(16)\n"
    "#ifdef cl_khr_fp64\n"
    "TWINOP_NARROW(double) { return (float)x; }\n"
    "#endif\n";

/* The spaces keep a-*p from becoming a comment, and a+-b a decrement. */
char *plant_bug(const char *source, enum bug_kind kind, int begin, int end, const char *after)
{
    return formatted("%s%.*s %s %s", kind == BUG_ACCUMULATOR ? narrowing : "", begin, source, after,
                     source + end);
}
