/* All that a rank other than 0 does. */
#ifndef KUMITE_SERVE_H
#define KUMITE_SERVE_H

/* Plays the jobs that rank 0 sends, on threads, until it says to quit. Any fault goes to rank 0, which
   reports it and stops the run. */
void serve_jobs();

#endif
