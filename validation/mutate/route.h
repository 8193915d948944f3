/* The order in which a mutant meets its cases. It changes no verdict, only how soon that is known.
 * A build costs as much as hundreds of small cases, and most mutants die of the first few. */
#ifndef VALIDATION_ROUTE_H
#define VALIDATION_ROUTE_H

#include "validation/mutate/survey.h"

/* Starts zeroed. */
struct route {
    struct stop {
        int program;
        int killers; /* of the program's, when the route was laid */
        int hinted;  /* the witness to go before those, or -1 */
        int done;
    } * stops;
    int count;
};

/* Puts each program's witnesses in order: a few of every sweep first, and large ones last. */
void order_witnesses(struct survey *survey);

/* Starts with the witness `hinted`, or else with the program `likely`, if either is among these,
 * and goes on to the most unlike programs. */
void route_lay(struct route *route, const struct survey *survey, const struct numbers *programs,
               int likely, int hinted);

/* The next witness, and its program; false at the end. */
bool route_next(struct route *route, const struct survey *survey, int *witness, int *program);

/* How many stops need a build yet. */
int route_unstarted(const struct route *route);

/* Moves half of those to an empty route. */
void route_share(struct route *from, struct route *to);

void route_free(struct route *route);

#endif
