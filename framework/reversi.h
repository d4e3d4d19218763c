/* The kinds of game that the framework plays. */

#ifndef REVERSI_H_INCLUDED
#define REVERSI_H_INCLUDED

/* Each team's seconds for the whole game. */
#define MAXTIME 180

void humanVHuman(void);
/* The human is Black. */
void humanVComputer(void);
void computerVComputer(void);

#endif
