// glibc's file of this name lists what it lacks on each processor, and exists only for this one.
