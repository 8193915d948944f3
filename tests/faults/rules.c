#include "tests/faults/rules.h"

#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/faults/faults.h"

enum { BAD_RULE_STATUS = 99 };
enum relation { HAS, LACKS, EQUAL, UNEQUAL, BELOW, ABOVE };

/* In the order of their enums. */
static const char *const places[] = {"launch",  "build",        "buffer",      "context", "unload",
                                     "devices", "icd-platform", "icd-devices", NULL};
static const char *const faults[] = {"crash", "abort",     "exit",       "hang",       "print",
                                     "fail",  "no-memory", "lose",       "die",        "poison",
                                     "none",  "wrong-bit", "wrong-tail", "lost-group", "overrun",
                                     "slow",  "hostile",   "ampere",     "hopper",     NULL};
static const char *const subjects[] = {"options", "source", "kernel", "length", "rows",      "rank",
                                       "bytes",   "value",  "f32",    "count",  "own-count", NULL};
static const char *const relations[] = {"~", "!~", "=", "!=", "<", ">", NULL};

struct condition {
    enum subject subject;
    enum relation relation;
    const char *part;
    double modulus, number;
};

struct rule {
    enum fault fault;
    enum place place;
    int condition_count;
    struct condition conditions[MAX_CONDITIONS];
    _Atomic long own_count;
};

/* The conditions point into it. If there are none, only this keeps it from being a leak. */
static char *volatile script;
static struct rule rules[MAX_RULES];
static int rule_count;
static struct shared unshared, *shared = &unshared;
static _Atomic bool lost, poisoned, hostile;
static _Atomic unsigned capability;

void give_up(const char *what, const char *text)
{
    fprintf(stderr, "TWINOP_FAULTS: %s \"%s\"\n", what, text ? text : "");
    _exit(BAD_RULE_STATUS);
}

/* Takes the word of the list that the text starts with. */
static int take(const char *const words[], char **text)
{
    for (int i = 0; *text && words[i]; i++)
        if (!strncmp(*text, words[i], strlen(words[i]))) {
            *text += strlen(words[i]);
            return i;
        }
    give_up("cannot read", *text);
}

static int whole_word(const char *const words[], char *word)
{
    char *rest = word;
    const int found = take(words, &rest);
    if (*rest)
        give_up("unknown word", word);
    return found;
}

static double take_number(char **text)
{
    const char *start = *text;
    const double number = strtod(start, text);
    if (*text == start)
        give_up("no number at", start);
    return number;
}

static struct condition read_condition(char *word)
{
    char *rest = word;
    struct condition condition = {take(subjects, &rest), UNEQUAL, NULL, 0, 0};
    if (*rest == '%') {
        rest++;
        condition.modulus = take_number(&rest);
    }
    if (*rest || !condition.modulus) {
        condition.relation = take(relations, &rest);
        if (condition.relation <= LACKS)
            condition.part = rest;
        else
            condition.number = take_number(&rest);
    }
    if (condition.subject <= KERNEL ? !condition.part : *rest || condition.part)
        give_up("cannot read", word);
    return condition;
}

static void read_rule(char *text)
{
    char *rest = NULL, *word = strtok_r(text, " \n", &rest);
    if (!word)
        return;
    if (rule_count == MAX_RULES)
        give_up("too many rules at", word);
    struct rule *rule = &rules[rule_count++];
    rule->fault = whole_word(faults, word);
    if (rule->fault == HOSTILE)
        hostile = true;
    if (rule->fault == AMPERE || rule->fault == HOPPER)
        capability = rule->fault == AMPERE ? 8 : 9;
    while ((word = strtok_r(NULL, " \n", &rest))) {
        char *next = strtok_r(NULL, " \n", &rest);
        if (!strcmp(word, "in"))
            rule->place = whole_word(places, next);
        else if (!strcmp(word, rule->condition_count ? "and" : "if") &&
                 rule->condition_count < MAX_CONDITIONS)
            rule->conditions[rule->condition_count++] = read_condition(next);
        else
            give_up("cannot read", word);
    }
}

/* The file stays open, so that its lock lasts as long as the process. */
static void share_counts(const char *path)
{
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0 || flock(file, LOCK_SH) || ftruncate(file, sizeof *shared))
        give_up("cannot open", path);
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED)
        give_up("cannot map", path);
}

static void read_environment(void)
{
    const char *given = getenv("TWINOP_FAULTS"), *path = getenv("TWINOP_FAULT_COUNTS");
    char *rest = script = strdup(given ? given : "");
    while (rest)
        read_rule(strsep(&rest, ";"));
    if (path)
        share_counts(path);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static void start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_environment);
}

static bool holds(const struct condition *condition, const struct call *call)
{
    if (condition->part) {
        const char *text = call->texts[condition->subject];
        return text && !strstr(text, condition->part) == (condition->relation == LACKS);
    }
    double number = call->numbers[condition->subject];
    if (condition->modulus)
        number = fmod(number, condition->modulus);
    const bool results[] = {[EQUAL] = number == condition->number,
                            [UNEQUAL] = number != condition->number,
                            [BELOW] = (number < condition->number),
                            [ABOVE] = (number > condition->number)};
    return call->has[condition->subject] && results[condition->relation];
}

/* Whether the conditions on the subjects from `first` to `last` hold. */
static bool meets(const struct rule *rule, const struct call *call, enum subject first,
                  enum subject last)
{
    for (int i = 0; i < rule->condition_count; i++) {
        const struct condition *condition = &rule->conditions[i];
        if (condition->subject >= first && condition->subject <= last && !holds(condition, call))
            return false;
    }
    return true;
}

bool value_meets(const struct rule *rule, const struct call *call)
{
    return meets(rule, call, VALUE, F32);
}

bool asks_for_values(const struct rule *rule)
{
    return !value_meets(rule, &(struct call){0});
}

static bool some_value_meets(const struct rule *rule, struct call *call)
{
    for (int64_t i = 0; call->load && call->load(call, i); i++)
        if (value_meets(rule, call))
            return true;
    return false;
}

static bool strikes(struct rule *rule, struct call *call)
{
    if (rule->place != call->place || !meets(rule, call, OPTIONS, BYTES) ||
        (asks_for_values(rule) && !some_value_meets(rule, call)))
        return false;
    call->numbers[COUNT] = (double)++shared->counts[rule - rules];
    call->numbers[OWN_COUNT] = (double)++rule->own_count;
    call->has[COUNT] = call->has[OWN_COUNT] = true;
    return meets(rule, call, COUNT, OWN_COUNT);
}

/* A real fault, since a driver's handler may return from a signal that is merely raised. */
static void crash(void)
{
    *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 0;
}

struct strikes strike(struct call *call)
{
    start();
    struct strikes all = {0};
    for (struct rule *rule = rules; rule < rules + rule_count; rule++)
        if (strikes(rule, call))
            all.by[rule->fault] = rule;
    if (all.by[DIE])
        shared->dead = true;
    if (all.by[PRINT])
        dprintf(STDOUT_FILENO, "%s\n", fault_message());
    if (all.by[PRINT] || all.by[ABORT])
        dprintf(STDERR_FILENO, "%s\n", fault_message());
    if (all.by[CRASH])
        crash();
    if (all.by[ABORT])
        abort();
    if (all.by[EXIT])
        exit(EXIT_SUCCESS);
    while (all.by[HANG])
        pause();
    if (all.by[LOSE])
        lost = true;
    if (all.by[POISON])
        poisoned = true;
    return all;
}

bool device_is_lost(void)
{
    start();
    return lost || shared->dead;
}

bool device_is_poisoned(void)
{
    return poisoned;
}

bool device_is_hostile(void)
{
    start();
    return hostile;
}

unsigned claimed_capability(void)
{
    start();
    return capability;
}

const char *fault_message(void)
{
    return device_is_hostile() ? HOSTILE_TEXT : FAULT_MESSAGE;
}
