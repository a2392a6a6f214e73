// Says how long the program took to load and to run, if CGPU_TIMINGS is set.
#ifndef CGPU_LAUNCHER_TIMINGS_H
#define CGPU_LAUNCHER_TIMINGS_H

void timings_start(void);
// The driver has been given PTX to compile, and not machine code.
void timings_note_ptx(void);
void timings_note_loaded(void);
void timings_report(void);

#endif
