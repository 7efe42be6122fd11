// The names that Mac source expects from the C headers are there, and do no harm to Linux's own headers.

#import <objc/objc.h>
#import <dlfcn.h>
#import <errno.h>
#import <linux/icmp.h>
#import <regex.h>
#import <spawn.h>
#import "check.h"

__used static id __nonnull (^__nullable maker)(char *__nonnull name);

__printflike(1, 2) static void ignore(__unused const char *format, ...) {
}

static void checkFieldsNamedLikeMacrosSurvive(void) {
    CHECK_EQUAL(sizeof(regex_t), 64);
    CHECK_EQUAL(offsetof(struct icmphdr, un.frag.mtu), 6);
#undef __used
    CHECK_EQUAL(offsetof(posix_spawn_file_actions_t, __used), 4);
}

static void checkExtensionsAreDeclared(void) {
    char *text;
    CHECK_EQUAL(asprintf(&text, "%d", 42), 2);
    ignore("%s", text);
    free(text);
    CHECK_STRING(strcasestr("Hello", "LL"), "llo");
    Dl_info info;
    CHECK(dladdr((void *)sel_getName, &info));
}

static void checkStrerrorFillsItsBuffer(void) {
    char buffer[100] = "";
    CHECK_EQUAL(strerror_r(ENOENT, buffer, sizeof buffer), 0);
    CHECK_STRING(buffer, strerror(ENOENT));
}

int main(void) {
    checkFieldsNamedLikeMacrosSurvive();
    checkExtensionsAreDeclared();
    checkStrerrorFillsItsBuffer();
}
