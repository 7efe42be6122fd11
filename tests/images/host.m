// Opens the copies of plugin.m: the first opens the second from +load, and threads open the rest.

#import <dlfcn.h>
#import <objc/objc-internal.h>
#import "host.h"
#import "parallel.h"

enum {
    PluginCount = 6
};
_Atomic int pluginsLoaded, retainsSeen;

@implementation Host

- (int)version {
    return 0;
}

@end

void openPlugin(int number) {
    char path[30];
    snprintf(path, sizeof path, "./plugin%d.so", number);
    void *handle = dlopen(path, RTLD_NOW);
    if (!handle) {
        CHECK_FAIL("%s", dlerror());
    }
    dlclose(handle);
}

static void checkLateCategory(Host *host) {
    CHECK_EQUAL(host.version, 0);
    openPlugin(1);
    CHECK_EQUAL(pluginsLoaded, 2);
    CHECK_EQUAL(host.version, 2);
    retainsSeen = 0;
    id (*volatile retain)(id) = objc_retain;
    retain(host);
    CHECK(retainsSeen > 0);
}

static void checkClassOutlivesDlclose(void) {
    Class cls = objc_getClass("Plugin1");
    CHECK(class_getImageName(cls)[0] == '/' && strstr(class_getImageName(cls), "/plugin1.so"));
    const char **names = objc_copyClassNamesForImage("./plugin1.so", NULL);
    CHECK(names);
    free(names);
    id caught = nil, plugin = [cls new];
    @try {
        [plugin performSelector:@selector(fail)];
    } @catch (Host *thrown) {
        caught = thrown;
    }
    CHECK_EQUAL(caught, plugin);
}

static void checkSendsRaceLoads(Host *host) {
    inParallel(PluginCount, ^(int index) {
        openPlugin(index + 1);
        while (pluginsLoaded < PluginCount) {
            CHECK(host.version >= 2 && host.version <= PluginCount);
            CHECK(class_getImageName(objc_getClass("Plugin2")));
        }
    });
    CHECK(host.version > 2);
}

int main(void) {
    @autoreleasepool {
        Host *host = [Host new];
        checkLateCategory(host);
        checkClassOutlivesDlclose();
        checkSendsRaceLoads(host);
    }
    printf("%d plug-ins\n", pluginsLoaded);
}
