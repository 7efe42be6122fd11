// A program that knows nothing of Objective-C. It loads the library and a plug-in, and runs the
// plug-in's `main`.

#include <dlfcn.h>

#include "check.h"

int main(int count, char **arguments) {
    CHECK(count == 3);
    void *plug_in = dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL) ? dlopen(arguments[2], RTLD_NOW) : NULL;
    if (!plug_in) {
        CHECK_FAIL("%s", dlerror());
    }
    int (*run)(int, char **) = (int (*)(int, char **))dlsym(plug_in, "main");
    return run(1, arguments);
}
