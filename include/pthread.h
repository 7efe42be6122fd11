// Adds a Mac's calls to the system's <pthread.h>.

#pragma clang system_header

#include_next <pthread.h>

#ifndef ISAKIT_PTHREAD_H
#define ISAKIT_PTHREAD_H

#include <stdint.h>
#include <sys/qos.h>

__BEGIN_DECLS

int pthread_main_np(void);
/// A thread of 0 means the calling one.
int pthread_threadid_np(pthread_t thread, uint64_t *identifier);
/// The highest address of the stack.
void *pthread_get_stackaddr_np(pthread_t thread);
size_t pthread_get_stacksize_np(pthread_t thread);
/// Linux keeps the first 15 bytes.
int isakit_set_thread_name(const char *name);

__END_DECLS

// A Mac's takes only the name, and glibc's a thread too. Both work.
#define ISAKIT_THIRD(first, second, third, ...) third
#define pthread_setname_np(...)                                                                              \
    ISAKIT_THIRD(__VA_ARGS__, pthread_setname_np, isakit_set_thread_name, )(__VA_ARGS__)

// A thread is a pointer on a Mac, so programs pass NULL.
#define pthread_threadid_np(thread, identifier) pthread_threadid_np((pthread_t)(thread), identifier)

#endif
