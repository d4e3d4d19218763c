/* Read ahead of an unchanged reversi.c: it sets the clock and declares the one function that all
 * of that file's team calls are renamed to. */

#include "reversi.h"
#include "reversi_functions.h"

/* reversi.h has an include guard, so this value stands. */
#undef MAXTIME
#define MAXTIME CLOCK_SECONDS

position* seatedMove(const enum piece board[][SIZE], enum piece mine, int secondsleft);
